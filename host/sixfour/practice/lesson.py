"""`sixfour practice`: one game in the terminal, with a computer player in every other seat."""

from random import Random

from euchre import TIE, EuchreError, Game, Rules
from euchre.cardplay import Hand, cut, deck_for, first_jack, shuffled
from euchre.seats import right_of
from sixfour.practice.advice import advise
from sixfour.practice.prompts import ask, say
from sixfour.practice.review import Choice, review
from sixfour.practice.turns import as_move, show_trick, show_turn
from sixfour.practice.words import names, push_and_tell, sentence

HELP = "Type a move (pass, hearts, hearts alone, jd, 10h), hint, undo, help or quit."


def play_game(rules: Rules, seed: int) -> None:
    Lesson(rules, seed).play()


class Lesson:
    def __init__(self, rules: Rules, seed: int) -> None:
        self._rules, self._seed = rules, seed
        self._you = "S" if "S" in rules.seats else rules.seats[0]
        self._chance = Random(seed)
        self._decks: list[list[str]] = []  # kept, so that an undo changes no later deal
        self._hands: list[Hand] = []  # each in its own copy of the game, so any can be reopened
        self._choices: list[Choice] = []

    def play(self) -> None:
        game = self._begin()
        while not game.winner:
            self._deal(game)
            while not self._hands[-1].is_over():
                self._next_move(self._hands[-1])
            hand, game = self._hands[-1], self._hands[-1].game
            if hand.entries:
                choices = [choice for choice in self._choices if choice.hand is hand]
                for line in review(hand, self._decks[len(self._hands) - 1], choices):
                    say(line)
            _tell_score(game.scores)
        say(_tell_winner(game))

    def _begin(self) -> Game:
        rules, you = self._rules, self._you
        game = Game(rules)
        partner = names((game.side_of(you) or "").replace(you, ""))
        say(f"You are {names(you)}" + (f", and {partner} is your partner." if partner else "."))
        again = f"To get these cards again, use --seed {self._seed}."
        say(f"House rules: {str(rules) or 'none'}. {again}")
        say(HELP)
        dealer, turned = first_jack(self._shuffle(), rules.seats)
        game.set_dealer(dealer)
        say(f"{names(dealer)} gets the first jack, {turned[-1]}.")
        return game

    def _shuffle(self) -> list[str]:
        return shuffled(self._chance.getrandbits(64), deck_for(self._rules))

    def _deal(self, game: Game) -> None:
        if len(self._decks) == len(self._hands):
            deck = self._shuffle()
            self._decks.append(cut(deck, self._chance.randrange(1, len(deck))))
        hand = Hand(Game.restore(game.snapshot()), deck=self._decks[len(self._hands)])
        self._hands.append(hand)
        cutter = names(right_of(hand.dealer, hand.rules.seats))
        say()
        say(f"{cutter} cuts. {names(hand.dealer)} deals, and turns up {hand.upcard}.", "bold")
        _tell_who_sits_out(hand, hand.rules.seats)

    def _next_move(self, hand: Hand) -> None:
        playing = hand.players
        if hand.turn == self._you:
            lines = self._take_turn(hand)
        else:
            lines = push_and_tell(hand, advise(hand.view(hand.turn)).move)
        for line in lines:
            say(line)
        _tell_who_sits_out(hand, playing)

    def _take_turn(self, hand: Hand) -> list[str]:
        """Asks until the learner makes a move or an undo. Returns what to say about that."""
        view = hand.view(self._you)
        show_turn(view)
        while True:
            answer = ask()
            if answer in ("hint", "?"):
                move, reason = advise(view)
                say(f"  Hint: {move}. {sentence(reason)}", "green")
            elif answer == "help" or (not answer and len(view.legal_moves) > 1):
                say(f"  {HELP}")
                show_trick(view)
                show_turn(view)
            elif answer in ("undo", "u"):
                if self._choices:
                    self._undo()
                    return []
                say("  No: you have made no choice to take back.", "yellow")
            else:
                try:
                    lines = push_and_tell(hand, as_move(answer, view))
                except EuchreError as error:
                    say(f"  No: {error}.", "yellow")
                    continue
                if len(view.legal_moves) > 1:
                    self._choices.append(Choice(hand, len(hand.moves) - 1, view))
                return lines

    def _undo(self) -> None:
        """Go back to the learner's last choice, even if that was in an earlier hand."""
        choice = self._choices.pop()
        hand, move = choice.hand, choice.move()
        earlier = hand is not self._hands[-1]
        del self._hands[self._hands.index(hand) + 1 :]
        while len(hand.moves) > choice.place:
            hand.pop()
        say(f"You take back {move}{', in an earlier hand' if earlier else ''}.")
        if earlier:
            _tell_score(hand.scores)
        show_trick(choice.view)


def _tell_score(scores: dict[str, int]) -> None:
    say(f"Score: {', '.join(f'{names(side)} {score}' for side, score in scores.items())}.", "bold")


def _tell_who_sits_out(hand: Hand, were_playing: str) -> None:
    for seat in were_playing:
        if seat not in hand.players:
            say(f"{names(seat)} sits this hand out.")


def _tell_winner(game: Game) -> str:
    if game.winner == TIE:
        return "The game is a tie."
    winner = game.winner or ""
    line = f"{names(winner)} won the game."
    if game.games_won[winner] > 1:
        line += " It is a slam, and counts as two."
    if lap := Hand(game).scores[winner]:
        line += f" The next would start with a lap of {lap}."
    return line
