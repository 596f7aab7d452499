"""The Try panel's side of the conversation, without a browser."""

from paperfoe.analysis.checking import check
from paperfoe.analysis.examples import run_examples
from paperfoe.studio.topics.trying import cases, game, keeping
from studio.designer import contents_of, desk_of, manifest

RAIDERS = """\
choice Stance: Attack, Hold, Flee

fact losses: 0 to 20, each turn, ask "How many losses?"
fact near: yes/no, each turn, ask "Are you near?"

rules stance:
    IF losses >= 3 THEN Flee BECAUSE "it has lost too many"
    IF near THEN Attack BECAUSE "you are within reach"
    OTHERWISE Hold

table attack:
    | d6  | order: text |
    | 1-3 | Fire.       |
    | 4-6 | Charge.     |

steps turn:
    IF stance is Attack THEN say "{roll attack}"
    OTHERWISE say "Stay {stance}."
"""


def bot_of(rules=RAIDERS, **more):
    return {"pack.yaml": manifest(), "bot.rules": rules} | more


class Trier:
    def __init__(self, files, beside=None):
        self.files, self._beside = contents_of(files), beside
        self.memory = {"save": None, "start": {"do": "new"}, "mending": {}}
        self.state = None
        self.restart()
        self.do("look")

    def restart(self):
        self.desk = desk_of(self.files, beside=self._beside)

    def do(self, what, **more):
        seen = {key: self.state[key] for key in ("at", "stamp")} if self.state else {}
        request = {"do": what, **more, **seen}
        if what == "look":
            request.pop("at", None)
        self.tried = game.play(self.desk, request, self.memory)
        self.memory, self.reply = self.tried["memory"] or self.memory, self.tried["reply"]
        self.state = self.reply and self.reply.get("state", self.state)
        return self

    def answer(self, *answers):
        for words in answers:
            assert self.do("answer", words=words).reply["ok"]
        return self

    def write(self, path, text):
        self.files[path] = text.encode()
        self.desk.update("bot", {f"bot/{path}": text.encode()})

    def edit(self, old, new, path="bot.rules"):
        assert old in self.files[path].decode()
        self.write(path, self.files[path].decode().replace(old, new))
        return self.do("look")

    @property
    def orders(self):
        return [line["text"] for line in self.state["lines"] if line["kind"] == "order"]

    def line_at(self, spot):
        return self.files[spot["path"]].decode().split("\n")[spot["line"] - 1].strip()

    def cases(self):
        troubles = map(self.desk.trouble, check(self.desk.program, ["lints", "proofs"]).problems)
        return [trouble["case"] for trouble in troubles if "case" in trouble]

    def play(self, case):
        self.tried = cases.play_case(self.desk, case)
        return self.tried["played"]

    def keep(self, title, case=None):
        """Gives the example, and the problems that it meets where it has been put."""
        if case:
            new = keeping.keep_case(self.desk, case, title)
        else:
            new = keeping.keep_turn(self.desk, self.memory, title)
        for path, text in new["files"].items():
            self.write(path, text)
        self.write(new["path"], f"{self.files.get(new['path'], b'').decode()}\n{new['text']}")
        program = self.desk.program
        program.examples[:] = [each for each in program.examples if each.name == title]
        (report,) = run_examples(program)
        self.restart()
        return new, report.problems
