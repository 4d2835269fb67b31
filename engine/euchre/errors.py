"""What the engine raises. Whatever raised one of these has changed nothing."""


class EuchreError(ValueError):
    """The base of every error from the engine."""


class RuleError(EuchreError):
    """A house rule that does not exist, or a value that it cannot take."""


class IllegalEntry(EuchreError):
    """An entry that cannot happen now. `str(error)` is one of the reasons below."""


class IllegalMove(EuchreError):
    """A bid or a card that the rules do not allow."""


class NotationError(EuchreError):
    """Text that is not a seat, suit, card, entry or snapshot."""


NOT_PLAYING = "that seat is not in the game"
SITS_OUT = "that seat sits this hand out"
CALL_STANDS = "a call stands"
NEEDS_CALL = "cutthroat needs a call before a result"
NO_LONERS = "going alone needs four players"
NO_LONE_DEFENCE = "that seat may not defend alone"
NEEDS_A_SUIT = "no trump is not played here"
DEALER_STUCK = "the dealer must name trump"
BELOW_ZERO = "a score cannot go below zero"
NOTHING_TO_UNDO = "there is nothing to undo"
NO_SUCH_HAND = "that hand is not in the game on the table"
NOT_ONE_HAND = "a fix is one hand: its call, if it had one, and then its result"
