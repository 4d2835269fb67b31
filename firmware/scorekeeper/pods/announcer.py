"""Tells the table what has happened, in words and sounds: each entry, refusal and question."""

from euchre import Event, entries
from scorekeeper import const
from scorekeeper.guards import NEEDS_SCORE
from scorekeeper.pods import messages, words
from scorekeeper.pods.pod import Pod
from scorekeeper.scorer import Scorer
from scorekeeper.wiring import ENTRY, QUESTION, WIN

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Callable  # noqa: UP035

    from scorekeeper.parts.beeper import Beeper


class Announcer:
    def __init__(self, scorer: Scorer, pods: list[Pod], beeper: "Beeper | None") -> None:
        self.on_refusal: Callable[[str, str], None] | None = None  # told the seat and the reason
        self.unworded: Event | None = None  # a result, whose score is shown before it is worded
        self._scorer = scorer
        self._pods = pods
        self._beeper = beeper
        scorer.listeners.append(self._hear)
        greeting = words.greeting(scorer.game)
        for pod in pods:
            pod.say(messages.GREETING, greeting)

    def sound(self, sound: int) -> None:
        if self._beeper:
            self._beeper.play(sound)

    def catch_up(self) -> None:
        """Word the newest entry, if that has been put off."""
        event, self.unworded = self.unworded, None
        if not event:
            return
        game, asked = self._scorer.game, self._scorer.question
        lasting = bool(event.outcome or event.fixed)
        for pod in self._pods:
            asking = words.question(game, pod.seat, asked) if asked else []
            if asked:
                self._keep_asking(pod, asked[0], [words.GAME] + asking)
            pod.say(messages.ENTRY, words.announce(game, pod.seats, event, asking), lasting)
        self.sound(WIN if event.game_ended else QUESTION if asked else ENTRY)

    def refuse(self, pod: Pod, reason: str) -> None:
        self.catch_up()
        draft = self._scorer.draft
        game = draft.game if draft else self._scorer.game
        screens = words.refusal(game, pod.seat, reason)
        # A partner who presses second must not cut short the tune for the win.
        if not (game.winner and pod.message):
            self.sound(QUESTION)
        if reason == NEEDS_SCORE:
            for each in self._pods:
                each.say(reason, screens)
                # It may have been a bump in the middle of a hand, so trump shows most of the time.
                self._keep_asking(each, reason, [words.GAME] * 4 + screens)
        else:
            pod.say_first(reason, screens)  # so that partner still sees the result, too
        if self.on_refusal:
            self.on_refusal(pod.speaker, reason)

    def _hear(self, event: Event) -> None:
        for pod in self._pods:
            pod.hush()
            pod.question = None
            if pod.prompt and not pod.dialog:  # play has moved on
                pod.stop_asking()
                pod.ignore((), 0)
        self.unworded = event
        if event.kind != entries.RESULT:
            self.catch_up()

    def _keep_asking(self, pod: Pod, about: str, screens: list[str]) -> None:
        pod.question = (about, screens)
        if not pod.dialog:
            pod.stop_asking()
