"""Keeps the room's phones up with the app, and acts on what they send. It runs on the screen's thread."""

from collections import deque
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.score import Score
from companion.evening.evening import Evening, Place
from companion.room import posts
from companion.room.codes import GUEST, HOST, Job
from companion.room.posts import TAKEN, refused
from companion.room.site import LATER, Errand
from companion.ui.navigator import Navigator
from companion.ui.pages import finale
from companion.ui.pages.evening import taking_home, words
from companion.ui.pages.phone import NETWORK_EVERY
from companion.ui.paint import theme
from companion.ui.room import scorepad
from companion.ui.room.club_night import club_night, ranks, scores
from companion.ui.room.downloads import Downloads
from companion.ui.room.hours import Hours, table_job, table_jobs
from companion.ui.room.remote import Deed, PhoneTap, Remote, Says, time_is_up
from companion.ui.room.scoreboard import Json, scoreboard
from companion.web.server import Reply

_UNREADABLE = Reply.refusal(HTTPStatus.BAD_REQUEST)


class Usher:
    def __init__(self, nav: Navigator) -> None:
        self._nav, self._room = nav, nav.live.room
        self._room.files |= {
            "display.otf": Path(theme.Font.DISPLAY),
            "icon.png": Path(__file__).parents[1] / "icon.png",
        }
        self._hours, self._downloads = Hours(nav), Downloads(nav)
        self._tallies: dict[Job, tuple[Place, Score]] = {}
        self._deeds: dict[str, Deed] = {}
        self._tapping = False
        self._tapped: deque[str] = deque(maxlen=32)
        """The ids of the latest taps that began a game, which no game's log holds."""
        self._seen: dict[str, object] = {}
        self._told: object = None
        self._standings: Json | None = None
        self._pads: dict[Job, Json] = {}

    def poll(self) -> None:
        with self._nav.live.faults.caught("serving the phones"):  # The table plays on without them.
            self._catch_up()

    def _catch_up(self) -> None:
        nav, room = self._nav, self._room
        if room.is_open:
            nav.host.follow(nav.state)
        self._hours.keep()
        if self._differs("links", (room.address(GUEST), room.codes, self._hours.takes_scores)):
            nav.host.table_link = self._table_link if room.on_a_network and self._hours.takes_scores else None
            nav.redraw()
        if not room.is_open:
            return
        if self._differs("moment", nav.clock() // NETWORK_EVERY):
            nav.live.work(room.find_hosts)
        self._tell()
        for errand in room.errands():
            self._serve(errand)
            self._hours.keep()
            self._tell()

    def _table_link(self, table: int) -> str:
        evening = self._hours.evening
        return (evening and self._room.address(table_job(evening, table))) or ""

    def _differs(self, name: str, now: object) -> bool:
        """Says whether something has changed since this was last asked of it."""
        before, self._seen[name] = self._seen.get(name, self), now
        return before != now

    # The news

    def _tell(self) -> None:
        nav, evening, view = self._nav, self._hours.evening, self._nav.state.view
        game = view and view.game
        # These values never change, so to be the same is to be the same object. `_told` keeps them alive.
        sources = id(game), id(evening), nav.following, nav.appearance, time_is_up(nav), self._seen["links"]
        if not self._differs("news", (*sources, dict(self._tallies), tuple(self._room.shared))):
            return
        self._told = game, evening
        self._take_stock(evening)
        place = nav.host.place_of(game, nav.state.game_id) if game and evening else None
        where = "Table 1" if evening and place and words.unit(evening) == "round" else ""
        ends = evening.began + 60 * evening.minutes if evening and evening.minutes and evening.began else None
        tallies = dict(tally for job, tally in self._tallies.items() if job in self._pads)
        news = {
            "looks": ["light"] * nav.appearance.light + ["four-color"] * nav.appearance.four_colour,
            "game": game and scoreboard(game, following=nav.following, where=where),
            "evening": evening and club_night(evening, ends),
            "scores": evening and scores(evening, tallies),
            "standings": self._standings,
            "files": self._downloads.listed(),
        }
        remote = Remote(nav)
        self._deeds = remote.deeds
        tables = {job: {"pad": pad} for job, pad in self._pads.items()}
        self._room.publish(
            news, {GUEST: {"address": self._room.address(GUEST)}, HOST: {"buttons": remote.groups}, **tables}
        )

    def _take_stock(self, evening: Evening | None) -> None:
        """The standings, scorepads and files change with a result, and not with each card."""
        game = self._nav.game
        results = evening and (evening.entries, [*map(evening.result, evening.places())])
        if not self._differs("results", results or (game.over and game.entries)):
            return
        self._standings = ranks(evening) if evening else None
        if evening:
            self._pads = {job: scorepad.scorepad(evening, job.table) for job in table_jobs(evening)}
            scored = any(map(evening.result, evening.places()))
            self._downloads.offer(taking_home.for_guests(evening) if scored else {})
        else:
            self._pads = {}
            self._downloads.offer(finale.files(game) if game.over else {})

    # What phones send

    def _serve(self, errand: Errand) -> None:
        job, request, reply = errand
        try:
            match request.name:
                case "file":
                    self._downloads.send(request.query.get("name", ""), reply)
                case "score" if score := posts.read(request.body, scorepad.FinalScore):
                    self._take_score(job, score, reply.set_result)
                case "tally" if tally := posts.read(request.body, scorepad.RunningScore):
                    reply.set_result(self._take_tally(job, tally))
                case "tap" if tap := posts.read(request.body, PhoneTap):
                    self._take_tap(tap, reply.set_result)
                case _:
                    reply.set_result(_UNREADABLE)
        except InputError as error:
            reply.set_result(refused(str(error)))

    def _take_score(self, job: Job, sent: scorepad.FinalScore, answer: Callable[[Reply], object]) -> None:
        """The phone keeps its copy until it is answered, so the answer waits until the disk has the score."""
        nav, evening = self._nav, self._hours.evening
        if not (evening and self._hours.takes_scores and job in table_jobs(evening)):
            answer(LATER)
        elif scorepad.has(evening, sent):
            if nav.host.trouble:
                nav.host.change(evening)
            self._once_stored(lambda: answer(LATER if nav.host.trouble else TAKEN))
        elif sent.round > evening.current and not evening.over:
            answer(LATER)  # The table has begun a round before the host has.
        else:
            nav.host.change(evening := scorepad.handed_in(evening, job.table, sent))
            self._tallies.pop(job, None)
            nav.say(_arrival(evening, Place(sent.round, job.table)))
            self._once_stored(lambda: answer(LATER if nav.host.trouble else TAKEN))

    def _take_tally(self, job: Job, sent: scorepad.RunningScore) -> Reply:
        if evening := self._hours.evening:
            place = Place(sent.round, job.table)
            self._tallies[job] = place, scorepad.score_of(evening, place, sent.points)
        return TAKEN

    def _take_tap(self, tap: PhoneTap, answer: Callable[[Reply], object]) -> None:
        """One tap is taken at a time, so that the second of two for one moment finds its button gone."""
        nav, stamp, deed = self._nav, ev.Stamp(tap.id, tap.author), self._deeds.get(tap.key)

        def taken() -> bool:
            return tap.id in self._tapped or nav.game.entry_of(stamp) is not None

        def done() -> None:
            self._tapping = False
            refusal = nav.state.refusal
            answer(
                TAKEN
                if taken()
                else refused(f"Not counted: {refusal.message}." if refusal else "Not counted.")
            )

        if taken():
            answer(TAKEN)
        elif self._tapping:
            answer(LATER)
        elif not deed:
            answer(refused("The game has moved on since that tap. Check the score."))
        else:
            if isinstance(deed, Says):
                nav.live.tap(*deed, stamp)
            else:
                self._tapped.append(tap.id)
                deed()
            self._tapping = True
            self._once_stored(done)

    def _once_stored(self, then: Callable[[], object]) -> None:
        self._nav.work(lambda: None, lambda _: then())


def _arrival(evening: Evening, place: Place) -> str:
    result, players = evening.result(place), evening.sitting(place)
    score = words.score(words.names(evening), players, result) if result else "a score to check"
    return f"{words.where(evening, place)}: {score}"
