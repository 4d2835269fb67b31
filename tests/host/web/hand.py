"""Works the virtual table's keys as its page does, but on the virtual clock."""

from sixfour.sim.fingers import Fingers, Move
from sixfour.web.table.menu_words import open_questions
from sixfour.web.table.narrator import Narrator


class Hand:
    """A press is a seat and a key: "E hearts"."""

    def __init__(self, table, names=None):
        self.table, self.fingers = table, Fingers(table)
        self.narrator = Narrator(table, self.fingers, lambda: names or {})
        self.narrator.look()

    @property
    def told(self):
        return self.narrator.news[0].text

    @property
    def question(self):
        questions = open_questions(self.table.app.panel, self.narrator.names())
        assert len(questions) <= 1
        return questions[0] if questions else None

    def tap(self, *presses):
        for press in presses:
            self.fingers.move(*press.split(), Move.DOWN)
            self.fingers.move(*press.split(), Move.UP)
        self._finish()

    def move(self, press, *moves):
        for move in moves:
            self.fingers.move(*press.split(), move)
        self._finish()

    def wait(self, ms):
        self.table.wait(ms)
        self.narrator.look()

    def _finish(self):
        while self.fingers.busy():
            self.fingers.before_pass()
            self.table.run(1)
            self.narrator.look()
