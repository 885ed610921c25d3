"""One sync: fetch the others' evidence, and push what is new of ours."""

import time
from collections.abc import Mapping

from cauterule_packs.documents.problems import Document
from cauterule_packs.errors import CauterError
from cauterule_packs.files import locked
from cauterule_packs.git.hooks import PUSH_HOOK, ask_push_hook, project_hooks
from cauterule_packs.git.process import Git
from cauterule_packs.history.store import History
from cauterule_packs.project import Project
from cauterule_packs.review.hosts.remote import chosen_remote
from cauterule_packs.rules.config import read_config
from cauterule_packs.sync import arrival, departure
from cauterule_packs.sync.identity import Identity
from cauterule_packs.sync.idle import Synced, local_state, note_idle
from cauterule_packs.sync.mirror import PREFIX, Mirror, RefusedError
from cauterule_packs.sync.pooled import DAY

_HELD = f"this project has a {PUSH_HOOK} hook, so only `cauter sync` sends our evidence"
_RENEWAL_DAYS = 30  # how long expired runs may stay in our ref


def sync(project: Project, remote: str | None = None, *, by_hand: bool = False, send: bool = True) -> Synced:
    with History.open(project) as history, locked(project.sync_lock):
        me = Identity.of(project).saved(project)
        project.sync_file.touch()  # its time paces the background round, after a failure too
        mirror = Mirror(project, _remote(project, remote, me))
        own = history.own_revisions()
        is_held = send and not by_hand and bool(project_hooks(project, PUSH_HOOK))
        send = send and not is_held
        tips, unfetched = mirror.fetch()
        if tips.get(me.clone) not in (None, me.tip, me.pushing):
            # The folder was copied, and the other copy has the ref.
            me = Identity.new()._replace(remote=me.remote, by_hand=me.by_hand).saved(project)
        there = tips.pop(me.clone, None)
        if send and me.has_shared and not there and me.remote != mirror.remote and mirror.knows(me.remote):
            raise CauterError(
                f"this clone's evidence is on {me.remote}, and would be left there. Run `cauter sync --withdraw`, and "
                f"then `cauter sync {mirror.remote}`. If {me.remote} is gone for good, remove that remote."
            )
        arrived = arrival.take_in(history, mirror, tips, own)
        sent = _send(project, history, mirror, me, there, own) if send else 0
        skipped = {PREFIX + clone: why for clone, why in (arrived.skipped | unfetched).items()}
        if is_held:
            skipped[PREFIX + me.clone] = _HELD
        done = Synced(mirror.remote, PREFIX + me.clone, sent, arrived.runs, len(tips) - len(arrived.skipped), skipped)
        if send:
            me = Identity.of(project)
            me._replace(remote=mirror.remote, by_hand=me.by_hand or by_hand, withdrawn=False).saved(project)
        if send and by_hand:
            state = local_state(project)
            with History.open(project) as now:  # takes in what hooks saw meanwhile
                if not departure.unsent(now, now.own_revisions()):
                    note_idle(project, state, mirror.git.refs(PREFIX), done)
    return done


def preview(project: Project, remote: str | None = None) -> list[Document]:
    """What the next sync would send. Nothing is fetched, pushed or switched on."""
    me = Identity.of(project)
    with History.open(project) as history:
        continues = me.tip and remote in (None, me.remote) and not _needs_renewal(me)
        kept = Mirror(project, me.remote).pieces(me.tip) if continues else None
        return departure.parcel(project, history, history.own_revisions(), kept or ()).runs


def withdraw(project: Project, remote: str | None = None) -> str | None:
    """Delete our ref, and stop syncing. Returns the ref, if there was one."""
    with History.open(project), locked(project.sync_lock):
        me = Identity.of(project)._replace(withdrawn=True, by_hand=False).saved(project)
        mirror = Mirror(project, _remote(project, remote, me))
        if there := mirror.fetch()[0].get(me.clone):
            mirror.push(me.clone, there, "")
        if mirror.remote == me.remote or there in (me.tip, me.pushing):  # or the same under another name
            me._replace(remote=mirror.remote, tip="", pushing="").saved(project)
    return PREFIX + me.clone if there else None


def _send(
    project: Project, history: History, mirror: Mirror, me: Identity, there: str | None, own: Mapping[str, int]
) -> int:
    continues = there is not None and there == me.tip and not _needs_renewal(me)
    is_whole = continues or (there is None and departure.found_nothing_to_send(history))
    changed = departure.unsent(history, own) if is_whole else own
    if not changed and (continues or there is None):
        return 0
    arrival.drop_copies(history, changed)
    parcel = departure.parcel(project, history, own, (mirror.pieces(me.tip) or ()) if continues else ())
    if parcel.runs:
        commit = mirror.commit(there if parcel.kept else None, parcel.kept, parcel.files())
        ask_push_hook(project, mirror.remote, f"{commit}:{PREFIX}{me.clone}", mirror.folder / "objects")
        pushing = me._replace(remote=mirror.remote, tip=there or "", pushing=commit).saved(project)
        try:
            mirror.push(me.clone, there, commit)
        except RefusedError:
            me.saved(project)
            raise
        pushing._replace(tip=commit, pushing="", since=me.since if parcel.kept else time.time()).saved(project)
    elif there and not parcel.kept:  # all of it has expired
        mirror.push(me.clone, there, "")
        me._replace(tip="").saved(project)
    departure.note_sent(history, parcel)
    return len(parcel.runs)


def _needs_renewal(me: Identity) -> bool:
    return time.time() - me.since > _RENEWAL_DAYS * DAY


def _remote(project: Project, wanted: str | None, me: Identity) -> str:
    """Only ever a remote's name, so that the address and its password stay in git's config."""
    if me.remote and wanted in (None, me.remote):
        return me.remote
    git = Git(project.root)
    if wanted is None:
        if found := chosen_remote(git, read_config(project).section("forge")):
            return found.name
        raise CauterError("this repository has no remote to sync with. Add one with `git remote add origin URL`.")
    if wanted not in (names := git.run("remote").splitlines()):
        others = f"Name one of {', '.join(names)}, or add" if names else "Add"
        raise CauterError(f"this repository has no remote of that name. {others} one with `git remote add NAME URL`.")
    return wanted
