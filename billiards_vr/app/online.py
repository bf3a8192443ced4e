"""Does what the menu asks about hosting and joining, and moves the player between bars.

The game imports it only when the first such thing is asked.
"""

from typing import cast

from billiards_vr.app.switched_link import SwitchedLink
from billiards_vr.bar.bar import Bar
from billiards_vr.bar.requests import NewGame, Pause, StepBack
from billiards_vr.errors import UserError
from billiards_vr.model.online import (
    JoinRoom,
    KnockAt,
    NearbyRoom,
    OnlineCommand,
    OnlineRequest,
    OnlineStage,
    OnlineState,
)
from billiards_vr.model.space import Pose, Rotation, Vec3
from billiards_vr.net.guest.options import JoinOptions, new_hello
from billiards_vr.net.guest.remote_bar import RemoteBar
from billiards_vr.net.guest.visit import Visit
from billiards_vr.net.hosting import Hosting
from billiards_vr.net.invitation import Invitation
from billiards_vr.net.join_errors import RemovedError
from billiards_vr.net.messages import GameCopy, Hello
from billiards_vr.net.nearby import NearbyFinder
from billiards_vr.net.room.options import RoomStatus
from billiards_vr.storage.saves import SaveStore
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.terminal import say
from billiards_vr.ui.client import Client
from billiards_vr.ui.headlines import capitalised

_APART = 0.8  # metres between people as they arrive


class OnlinePlay:
    def __init__(
        self, bar: Bar, client: Client, saves: SaveStore | None, outside_address: str | None = None
    ) -> None:
        self.remote: RemoteBar | None = None
        """While the player is in a room."""
        self._bar, self._client, self._saves = bar, client, saves
        self._link = cast(SwitchedLink, client.player.link)
        self._outside_address = outside_address
        self._hosting: Hosting | None = None
        self._visit: Visit | None = None
        self._finder: NearbyFinder | None = None
        self._trouble, self._was_removed = "", False
        self._printed: object = None
        self._state_inputs: object = None  # what the menu's state was made from

    def close(self, is_for_good: bool = True) -> None:
        """After a crash the room is left to hold the player's place."""
        self._stop_looking()
        if self._visit:
            self._visit.close(is_for_good)
        if self._hosting:
            self._hosting.close()
        self._visit = self._hosting = None

    def before_a_frame(self, requests: list[OnlineRequest]) -> None:
        nearby: tuple[NearbyRoom, ...] = ()
        try:
            for request in requests:
                self._handle(request)
            nearby = self._finder.poll() if self._finder else ()
            self._poll()
        except UserError as error:
            self._was_removed = isinstance(error, RemovedError)
            self._leave(f"{capitalised(str(error).removesuffix('.'))}.")
        visit, hosting = self._visit, self._hosting
        inputs = nearby, self._trouble, hosting, hosting and hosting.status, self.remote
        if (facts := (inputs, visit and (visit.stage, visit.voice))) != self._state_inputs:
            self._state_inputs, self._client.online.state = facts, self._state(nearby)

    def after_a_frame(self, speakers: str | None) -> None:
        if (visit := self._visit) and self.remote:
            client = self._client
            visit.adjust_the_voice(client.online.voice_settings, speakers)
            if visit.wants_a_pose:
                visit.show(client.people.presence(), self._ear())

    def _ear(self) -> Pose:
        """At a desk it goes with the camera, unless that is far overhead."""
        player = self._client.player
        camera = None if player.in_headset else player.camera
        return camera.eye if camera and not camera.is_overhead else player.head

    def _handle(self, request: OnlineRequest) -> None:
        match request:
            case OnlineCommand.HOST:
                self._leave()
                self._hosting = Hosting(self._own_game(), self._hello(), self._outside_address)
            case JoinRoom(text):
                self._leave()
                invitation = Invitation.read(text)
                self._join(JoinOptions(invitation.address, invitation.secret, self._hello()))
            case KnockAt(room):
                self._leave()
                self._join(JoinOptions(room.address, None, self._hello(), room.fingerprint))
            case OnlineCommand.LOOK_NEARBY:
                self._finder = self._finder or NearbyFinder()
                if self._finder.trouble:
                    self._client.report(self._finder.trouble)
            case OnlineCommand.STOP_LOOKING:
                self._stop_looking()
            case OnlineCommand.LEAVE:
                self._leave()
            case _ if self._hosting:
                self._hosting.handle(request)

    def _hello(self) -> Hello:
        settings = self._client.player.settings
        return new_hello(settings.players[0], settings.look)

    def _own_game(self) -> GameCopy:
        """The game in hand goes on, unless it is a drill or has been won."""
        table = self._bar.table
        if not table.match.state.is_at_rest:  # a scene cannot hold a shot that the menu has paused
            table.live.abandon_script()
            self._bar.finish_scene()
            self._bar.advance(0.0)
        if not table.drill and (scene := table.match.unfinished()):
            return GameCopy(scene, table.autosave.scorer.sheet)
        return GameCopy(Scene.on(table.match.scene.table, table.match.scene.seed))

    def _join(self, options: JoinOptions) -> None:
        self._visit = Visit(options, self._saves)

    def _poll(self) -> None:
        people = self._client.people
        if hosting := self._hosting:
            hosting.poll(self._client.report)
            if not self._visit and (options := hosting.join_options):
                self._join(options)
            if hosting.status:
                self._print_new_invitations(hosting.status)
        if not (visit := self._visit):
            return
        for update in visit.poll():
            people.hear(update)
        if bar := visit.bar:
            if not self.remote:
                self._enter(bar)
            self._link.member = bar.member  # a room that has forgotten them gives another
            bar.show_others_balls(people.carried)
            people.talking = visit.voice.talking
            people.muted = self._client.online.voice_settings.muted

    def _print_new_invitations(self, status: RoomStatus) -> None:
        if (invitations := (status.invitation, status.far_invitation)) != self._printed:
            self._printed = invitations
            say(f"the invitation is {status.invitation}")
            if status.far_invitation:
                say(f"for friends elsewhere it is {status.far_invitation}")

    def _enter(self, bar: RemoteBar) -> None:
        """Everyone begins at one spot, so a guest steps aside from it."""
        self.remote, player = bar, self._client.player
        player.screens.leave()
        self._put_the_cue_down()
        self._link.switch_to(bar)
        player.listen()
        if order := [guest.member for guest in bar.state.guests].index(bar.member):
            spawn = bar.state.layout.spawn.pose
            left = _APART * ((order + 1) // 2) * (1 if order % 2 else -1)
            place = spawn.position + Rotation.facing(spawn.heading).apply(Vec3(0.0, left))
            if free := player.walker.standing_place(place.plan):
                player.travel.face((0.0, 0.0), standing=free)

    def _leave(self, trouble: str = "") -> None:
        """The room's game is among the saves, so the player's own table is set afresh."""
        self._trouble, client = trouble, self._client
        if remote := self.remote:
            casual = Scene.on(remote.state.match.table)
            self._put_the_cue_down()
            self._link.switch_to(own := self._link.own)
            for request in (StepBack(), Pause(), NewGame(casual.rules.name, casual.table.name)):
                own.submit(request)
            client.people.forget_everyone()
        self.remote = None
        self.close()

    def _put_the_cue_down(self) -> None:
        """At a desk the player stands up at the table, as they do at the cue's key."""
        player = self._client.player
        if player.cue.camera and (side := player.cue.back_hand) is not None:
            player.take_or_leave_the_cue(side)
        else:
            player.cue.put_down()

    def _stop_looking(self) -> None:
        if self._finder:
            self._finder.close()
        self._finder = None

    def _state(self, nearby: tuple[NearbyRoom, ...]) -> OnlineState:
        visit, status = self._visit, self._hosting and self._hosting.status
        state = OnlineState(nearby=nearby, trouble=self._trouble, was_removed=self._was_removed)
        if visit:
            state = state._replace(stage=visit.stage, voice=visit.voice)
        if self._hosting:
            stage = state.stage if self.remote else OnlineStage.OPENING
            state = state._replace(stage=stage, is_hosting=True)
        if status:
            state = state._replace(
                invitation=str(status.invitation),
                far_invitation=str(status.far_invitation or ""),
                is_asking_the_router=status.is_asking_the_router,
                router=status.router,
                knocks=status.knocks,
            )
        return state
