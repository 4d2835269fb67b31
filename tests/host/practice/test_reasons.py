"""Every phrase of every reason is checked against the hand itself, hidden cards included."""

import re
from random import Random

import pytest

from euchre import SUITS, Game
from euchre.cardplay import JOKER, PLAY, Hand, Trump, next_suit, printed_suit, rank_of
from euchre.seats import partner_of
from sixfour.practice.player.bid_reasons import explain_bid
from sixfour.practice.player.card_reasons import explain_card
from sixfour.practice.player.choosing import candidates
from sixfour.practice.player.situation import Situation
from tests.engine.cardplay.deals import random_move, random_rules
from tests.support.tools import sample


class Facts:
    """A move, and what is so at the table when it is made."""

    def __init__(self, hand, move):
        self.hand, self.move, self.trump, self.seat = hand, move, hand.trump, hand.turn
        self.own, self.allies = hand.held[self.seat], hand.allies(self.seat)
        self.choices = [card for card in hand.legal_moves if card in self.own]
        self.others = [card for s in hand.players if s != self.seat for card in hand.held[s]]
        foes = [s for s in hand.players if s not in self.seat + self.allies]
        self.opposing = [card for s in foes for card in hand.held[s]]
        self.on_table = [card for _, card in hand.trick]
        self.best = self.on_table and self.trump.winner(self.on_table)
        self.ahead = {card: seat for seat, card in hand.trick}.get(self.best or None)
        played = [seat for seat, _ in hand.trick]
        self.to_come = [seat for seat in hand.players if seat not in [self.seat, *played]]
        self.winners = [c for c in self.choices if self.best and self.trump.beats(c, self.best)]
        self.dealers_side = hand.dealer in self.seat + self.allies
        side = hand.game.side_of(self.seat)
        self.needs = hand.rules.points_to_win - hand.scores[side]
        self.rivals_need = hand.rules.points_to_win - max(
            score for each, score in hand.scores.items() if each != side
        )

    def trumps(self, cards):
        return [card for card in cards if card in self.trump.cards]

    def suit(self, card, cards):
        return [each for each in cards if self.trump.suit_of(each) == self.trump.suit_of(card)]

    def unbeaten(self, card):
        return not self.higher(card, self.opposing)

    def higher(self, card, cards):
        return [each for each in self.suit(card, cards) if self.trump.beats(each, card)]

    def lower(self, card, cards):
        return [each for each in self.suit(card, cards) if self.trump.beats(card, each)]

    def same(self, cards):
        rivals = self.others + self.on_table
        powers = sorted(map(self.trump.power, cards))
        between = [
            c for c in self.suit(cards[0], rivals) if powers[0] < self.trump.power(c) < powers[-1]
        ]
        return self.suit(cards[0], cards) == cards and not between

    def unseen(self):
        view = self.hand.view(self.seat)
        seen = view.cards + view.discards + view.played()
        seen += [view.upcard] * (view.round == 2 or view.dealer not in view.players)
        return [card for card in self.trump.deck if card not in seen]

    def still_out(self, card):
        """The unseen cards of that suit, unless every other player has failed to follow it."""
        tricks = [
            t for t in [*self.hand.tricks, self.hand.trick] if t and self.suit(card, [t[0][1]])
        ]
        void = {seat for trick in tricks for seat, each in trick if not self.suit(card, [each])}
        return [] if void >= set(self.hand.players) - {self.seat} else self.unseen()

    def holds(self, call, with_upcard, text):
        """Whether `text` describes the hand. A dealer who picks up may put down a sixth trump."""
        trump = Trump(*call.split(" and "), deck=self.trump.deck) if call else self.trump
        cards = self.own + [self.hand.upcard] * bool(with_upcard)
        trumps = [card for card in cards if card in trump.cards]
        aces = len([card for card in cards if rank_of(card) == "A" and card not in trumps])
        said = {
            noun: int(n.replace("no", "0"))
            for n, noun in re.findall(r"(\d|no) (?:side )?(\w+?)s?\b", text)
        }
        bowers = [trump.bower(card) for card in trumps if trump.bower(card)]
        if not trump.suits:
            return said == {"ace": aces} and ("joker" in text) == (JOKER in cards)
        named = re.findall(r"the (\w+ bower)", text)
        if "both bowers" in text:
            named = ["left bower", "right bower"]
        return (
            said["trump"] == min(5, len(trumps))
            and said.get("ace", 0) == min(aces, 5 - said["trump"])
            and (named == sorted(bowers) or said.get("bower") == len(bowers))
        )

    def call_is(self, name):
        turned, suit = printed_suit(self.hand.upcard), self.move.split()[0]
        return (
            self.hand.round == 2
            and suit in SUITS
            and (suit == next_suit(turned)) == (name == "next")
        )


HOLDING = r"((?:\d|no) (?:trump|ace)[^:]*)"
ALLY = r"your (?:partner|fellow defender)"

CLAIMS = {
    # Before the lead.
    rf"^in ([a-z ]+) you (?:have|would have, with the (upcard),) {HOLDING}": Facts.holds,
    rf"^you have {HOLDING}": lambda f, text: f.holds("", False, text),
    "too few trumps to call|too thin to call": lambda f: f.move == "pass",
    "close, but a pass leaves the risk of a euchre to the others": lambda f: f.move == "pass",
    "ordering gives the dealer a trump, and if they call it you may euchre them": (
        lambda f: f.move == "pass" and f.hand.round == 1 and not f.dealers_side
    ),
    "order at the bridge, since a euchre costs less than a loner that wins the game": (
        lambda f: f.seat == f.hand.players[0] and f.needs <= 2 < f.rivals_need <= 4
    ),
    "and the upcard would go to an opponent": lambda f: f.hand.round == 1 and not f.dealers_side,
    "to order up, you would have to go alone": lambda f: all(
        "alone" in m for m in f.hand.legal_moves[1:]
    ),
    "too good to give up": lambda f: f.move == "keep",
    "worth trying for all five alone": lambda f: f.move.endswith("alone"),
    "a march wins the game, so there is no need to go alone": lambda f: f.needs <= 2,
    "any euchre wins the game, so keep your partner in": lambda f: f.needs <= 4,
    "not alone, since the dealer gains the highest trump": (
        lambda f: (
            f.hand.round == 1
            and rank_of(f.hand.upcard) == "J"
            and not f.dealers_side
            and not f.hand.rules.benny
        )
    ),
    "the dealer is stuck, and this looks best": lambda f: "pass" not in f.hand.legal_moves,
    "thin, but it blocks opponents who could win the game with a loner": lambda f: (
        f.rivals_need <= 4
    ),
    "with another trump, do not turn down the right bower": lambda f: (
        f.seat == f.hand.dealer and f.hand.upcard == Trump(f.move.split()[0]).bowers[0]
    ),
    r"wait, since (\w+)[\w ]* would suit you better in round two": lambda f, suit: (
        f.hand.round == 1 and suit != printed_suit(f.hand.upcard)
    ),
    "first seat leans to next, the colour that the dealer turned down": (
        lambda f: f.seat == f.hand.players[0] and f.call_is("next")
    ),
    "second seat leans to reverse next, away from the colour that partner turned down": (
        lambda f: f.seat == partner_of(f.hand.dealer) and f.call_is("reverse next")
    ),
    "your partner gains the upcard": lambda f: f.hand.round == 1 and f.hand.dealer in f.allies,
    "count on your partner for a trick": lambda f: f.allies and "alone" not in f.move,
    r"enough to try for three tricks, with (\d+) cards not dealt": (
        lambda f, number: len(f.hand.kitty + f.hand.discards) == int(number)
    ),
    "enough to try for a euchre by yourself, which scores 4": lambda f: f.move == "alone",
    "a euchre is likelier with your partner's help": lambda f: f.allies and f.move == "pass",
    "you may not look first, so one suit is as good as another": lambda f: f.hand.upcard == JOKER,
    "you hold no face card, so a new deal should be better": (
        lambda f: not {"J", "Q", "K"} & set(map(rank_of, f.own))
    ),
    "three low cards can hardly be better than three from the kitty": lambda f: "under" in f.move,
    "it is your highest (trump|card)": lambda f, kind: (
        f.trump.power(f.move) == max(map(f.trump.power, f.own))
        and (kind == "trump") == bool(f.trumps([f.move]))
    ),
    "it is the lowest trump that you may discard": lambda f: (
        f.move == f.trump.sorted(f.trumps(f.choices))[-1]
    ),
    r"it (?:leaves you void in|is the last of your) (\w+), so you can trump them(?: next time)?": (
        lambda f, suit: (
            f.trumps(f.own) and [c for c in f.own if f.trump.suit_of(c) == suit] == [f.move]
        )
    ),
    r"it is the lowest of your (\w+), and the easiest to spare": (
        lambda f, suit: [c for c in f.trump.cards_of(suit) if c in f.choices][-1] == f.move
    ),
    # Any card.
    "it costs nothing to ask your partner for a high card that you lack": (
        lambda f: f.move.removeprefix("call ") not in f.own
    ),
    "it is the only card you may play": lambda f: f.choices == [f.move],
    "every card you may play is as good as the others": lambda f: f.same(f.choices),
    # Leads.
    "lead trump to a partner who called": lambda f: f.hand.maker in f.allies and f.trumps([f.move]),
    "no opponent has a trump left, so they must guess what to keep": (
        lambda f: f.trumps([f.move]) and not f.trumps(f.opposing)
    ),
    "no higher trump is out, so it wins and draws the others": (
        lambda f: f.trumps([f.move]) and f.unbeaten(f.move)
    ),
    "it draws trump, even if it loses": lambda f: f.trumps([f.move]),
    r"you have yet to see (\d+) trumps?": lambda f, number: (
        int(number) == len(f.trumps(f.unseen()))
    ),
    r"(\d+) of them higher": lambda f, number: int(number) == len(f.higher(f.move, f.unseen())),
    r"against a loner, keep your only side ace, (\w+), for a later trick": lambda f, ace: (
        f.hand.alone
        and f.seat != f.hand.maker
        and [c for c in f.own if rank_of(c) == "A" and not f.trumps([c])] == [ace] != [f.move]
    ),
    "it is an ace": lambda f: rank_of(f.move) == "A",
    "(?:and )?no higher card of its suit is out": lambda f: f.unbeaten(f.move),
    "so it wins unless it is trumped": lambda f: f.unbeaten(f.move),
    "so it wins$": lambda f: f.unbeaten(f.move) and not f.trumps(f.opposing),
    "a side lead saves your trump for later": lambda f: f.trumps(f.own) and not f.trumps([f.move]),
    "it keeps your trump for the last trick": (
        lambda f: len(f.own) == 2 and f.trumps(f.own) and not f.trumps([f.move])
    ),
    r"(?:it keeps|so keep) (\w+), the best of its suit(?:, for later)?": lambda f, c: (
        c in f.own and c != f.move and f.unbeaten(c)
    ),
    r"you hold no sure winner, so make the others spend their (\w+)": (
        lambda f, suit: (
            f.trump.suit_of(f.move) == suit
            and not f.trumps(f.own)
            and "A" not in map(rank_of, f.own)
        )
    ),
    # Following.
    r"you cannot beat (\w+)": lambda f, card: card == f.best and not f.winners,
    "so play low": lambda f: f.move == f.trump.sorted(f.choices)[-1],
    "so throw the card that you can best spare": lambda f: not f.suit(f.on_table[0], f.own),
    r"so throw the last of your (\w+), and you can trump them later": lambda f, suit: (
        f.trumps(f.own) and [c for c in f.own if f.trump.suit_of(c) == suit] == [f.move]
    ),
    r"so keep (\w+), which beats more of the cards still out in its suit": lambda f, card: (
        card in f.own
        and len(f.lower(card, f.still_out(card))) > len(f.lower(f.move, f.still_out(f.move)))
    ),
    r"the maker is still to play, so keep the (\w+ bower) guarded": lambda f, name: (
        f.hand.maker in f.to_come
        and name in map(f.trump.bower, f.own)
        and len(f.trumps(f.own)) == 2
        and not f.trumps([f.move])
    ),
    f"{ALLY} is winning the trick, so save your better cards": (
        lambda f: f.ahead in f.allies and f.move not in f.winners
    ),
    f"{ALLY} is still to play": lambda f: set(f.allies) & set(f.to_come),
    r"(?:so|it gives up this trick to) keep (\w+) for a later (?:trick|one)": (
        lambda f, card: card in f.winners and f.move not in f.winners
    ),
    f"{ALLY} is winning the trick, but you have no card that stays under": (
        lambda f: f.ahead in f.allies and f.winners == f.choices
    ),
    "no opponent plays after you": lambda f: set(f.to_come) <= set(f.allies),
    "so win as cheaply as you can": lambda f: f.same([f.move, f.trump.sorted(f.winners)[-1]]),
    "you cannot follow suit, so trump(?: in)?": (
        lambda f: not f.suit(f.on_table[0], f.own) and f.trumps([f.move]) and f.move in f.winners
    ),
    "as low as will do": lambda f: f.same([f.move, f.trump.sorted(f.winners)[-1]]),
    "high, and make it costly to overtrump": lambda f: f.move != f.trump.sorted(f.winners)[-1],
    "with a card that cannot be overtrumped": lambda f: f.unbeaten(f.move),
    r"it beats (\w+)(?:, so an opponent must go higher to win)?": (
        lambda f, card: card == f.best and f.move in f.winners
    ),
}
PATTERNS = {re.compile(pattern): check for pattern, check in CLAIMS.items()}


def reasons(hands):
    """For every move that the search could choose, in hands at all scores under any rules."""
    for seed in range(hands):
        chance = Random(seed)
        game = Game(random_rules(chance).replace(points_to_win=10, win_by_two=False))
        for side in game.sides:
            game.adjust(side[0], chance.choice([0, 6, 8, 9]))
        hand = Hand(game, seed)
        while not hand.is_over():
            situation = Situation(hand.view(hand.turn))
            moves = candidates(situation)
            explain = explain_card if hand.phase == PLAY else explain_bid
            for move in moves:
                yield Facts(hand, move), explain(situation, move)
            hand.push(chance.choice(moves) if chance.random() < 0.8 else random_move(hand, chance))


@pytest.mark.slow
def test_every_phrase_of_every_reason_is_true():
    unused = set(PATTERNS)
    for facts, reason in reasons(sample(160, 10_000)):
        unchecked = reason
        for pattern, check in PATTERNS.items():
            if match := pattern.search(reason):
                assert check(facts, *match.groups()), (reason, facts.move, facts.own, facts.hand)
                unchecked = unchecked.replace(match[0], "")
                unused.discard(pattern)
        assert not unchecked.strip(":, "), reason
    assert len(unused) <= sample(6, 0), unused
