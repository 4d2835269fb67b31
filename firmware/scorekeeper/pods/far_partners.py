"""A pod for each side: a press is for the player beside it, and the same again is for the partner.

Only a layout that has such a pod loads this.
"""

from euchre import Entry, Event, Game, entries
from scorekeeper.guards import SETTLE_MS, Recent
from scorekeeper.pods.pod import DOUBLED_MS, Pod
from scorekeeper.scorer import Scorer
from scorekeeper.wiring import KEYS


class FarPartners:
    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._claim = Recent(SETTLE_MS)  # the pod and what it pressed, while that can be passed on
        self._call: list[str] = []  # the log's newest entries, as long as they are a call's
        scorer.listeners.append(self._follow)

    def tick(self, elapsed: int) -> None:
        if self._claim.who:
            self._claim.tick(elapsed)

    def speaker(self, pod: Pod, game: Game) -> str:
        """Whoever of the two has the call goes on speaking for it."""
        for seat in (game.maker, game.lone_defender):
            if seat and seat in pod.seats:
                return seat
        return pod.seat

    def note(self, pod: Pod, text: str) -> None:
        """`pod` has made this entry. If it says who called or deals, a second press passes it."""
        entry, draft = Entry(text), self._scorer.draft
        game = draft.game if draft else self._scorer.game
        defends = entry.kind == entries.ALONE and entry.seat == game.lone_defender
        claims = entry.trump or defends or (entry.kind == entries.DEALS and not entry.under_call)
        if claims and len(pod.seats) > 1 and game.side_of(pod.seat) == game.side_of(pod.seats[1]):
            self._claim.start(pod.seat + text[1:])
            pod.ignore((KEYS[pod.keys.key],), DOUBLED_MS)  # a doubled press passes nothing

    def hand_over(self, pod: Pod, text: str) -> bool:
        """If this entry repeats the pod's claim, give that to the other partner, and say so."""
        if self._claim.who != pod.seat + text[1:]:
            return False
        scorer, draft = self._scorer, self._scorer.draft
        plays = draft.plays if draft else self._call
        if text.endswith(entries.DEALS):
            text = _for_the_other(pod, scorer.game.dealer + text[1:])
            scorer.enter(text, pod.seat)
        elif text not in plays:
            return False
        else:
            self._call_again([_for_the_other(pod, play) for play in plays], pod)
            text = _for_the_other(pod, text)
        self.note(pod, text)
        return True

    def _call_again(self, plays: list[str], pod: Pod) -> None:
        """A call cannot change hands, so it is taken back and made again."""
        scorer = self._scorer
        if scorer.draft:
            scorer.begin_fix(scorer.draft.row, scorer.fixer or pod.seat)
            for play in plays:
                scorer.redo(play, pod.seat, False)
            return
        for _ in plays:
            scorer.enter(entries.UNDO)
        for play in plays:
            scorer.enter(play)

    def _follow(self, event: Event) -> None:
        if event.kind not in (entries.CALL, entries.ALONE):
            self._call = []
            self._claim.start(None)
        elif event.changed:
            self._call.append(event.entry.text)


def _for_the_other(pod: Pod, text: str) -> str:
    """The entry from the pod's other seat, if it is from one of them."""
    at = pod.seats.find(text[0])
    return text if at < 0 else pod.seats[1 - at] + text[1:]
