"""Rules from single failures: the least of the agent's repair that works in the snapshot."""

from collections.abc import Iterator, Sequence

from cauterule_packs.failures.clusters import Cluster, Failure, packed
from cauterule_packs.failures.repairs import Repair, only_finds_its_way
from cauterule_packs.history.model import AgentRun
from cauterule_packs.history.store import History
from cauterule_packs.learn.miner import Case, drafts
from cauterule_packs.learn.plans import Plan, exact_draft, plans_for
from cauterule_packs.learn.settled import overlaps
from cauterule_packs.project import Project
from cauterule_packs.replay.experiment import ObjectionError
from cauterule_packs.replay.judge import judge_rules, with_replay
from cauterule_packs.replay.live import Replay, SnapshottedFailure, weighed
from cauterule_packs.replay.run import FIX, FIX_RUN
from cauterule_packs.replay.verdict import PASS, Cause, Evidence, Judgement, Objection
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.matcher import firings
from cauterule_packs.rules.rule import Rule
from cauterule_packs.safety.commands import command_findings
from cauterule_packs.sandbox.restore import RestoredTree
from cauterule_packs.sandbox.shell import Setting

_TRIES_PER_CLUSTER = 3


class LiveLearner:
    """Gathers a rule for each failure that it is shown. One that could not be proven is kept too, with the cause."""

    def __init__(self, project: Project, covering: Sequence[Rule], setting: Setting) -> None:
        self.project = project
        self.covering = covering
        self.setting = setting
        self.found: dict[str, tuple[Rule, Evidence]] = {}

    def search(self, cluster: Cluster, snapshotted: Sequence[SnapshottedFailure], mined: Sequence[Rule]) -> None:
        """In its newest snapshots that no rule matches, or only a `mined` one whose fix might be shorter."""
        failures = {each.place: each for each in cluster.failures}
        tries = 0
        for recorded in snapshotted:
            failure = failures.get((recorded.agent_run, recorded.index_of_step))
            if failure is None or recorded.matches(self._settled(mined)):
                continue
            with History.open(self.project) as history:
                agent_run = history.get(recorded.agent_run)
            failure = failure._replace(packed_step=packed(recorded.step))
            search = _Search(self.project, recorded, failure, cluster.failures, self.setting)
            results = list(search.results(agent_run)) if agent_run else []
            if self.setting.is_cancelled and not any(evidence.proves for _, evidence in results):
                return
            self.found.update({rule.id: (rule, evidence) for rule, evidence in results})
            tries += search.was_run
            if tries == _TRIES_PER_CLUSTER:
                return

    def judgements(self, mined: Sequence[Rule]) -> list[Judgement]:
        long = [rule for rule in mined if len(_commands(rule)) > 1]
        # History still has its say: the rule must not fire on what went well.
        counted = judge_rules([rule for rule, _ in self.found.values()], self.project, scenarios=False)
        judged = [with_replay(each, self.found[each.rule.id][1]) for each in counted]
        return [each for each in judged if all(shortens(each, rule) or not overlaps(rule, each.rule) for rule in long)]

    def _settled(self, mined: Sequence[Rule]) -> list[Rule]:
        proven = [rule for rule, evidence in self.found.values() if evidence.proves]
        return [*self.covering, *proven, *(rule for rule in mined if len(_commands(rule)) == 1)]


def shortens(found: Judgement, rule: Rule) -> bool:
    """Whether it is proven to repair a failure of `rule` with only some of that rule's commands."""
    is_part = found.verdict == PASS and found.rule.run and _commands(found.rule) < _commands(rule)
    return bool(is_part) and overlaps(rule, found.rule)


def _commands(rule: Rule) -> set[str]:
    return set(rule.run.split(" && "))


class _Search:
    """For the least repair of one failure."""

    def __init__(
        self,
        project: Project,
        recorded: SnapshottedFailure,
        failure: Failure,
        neighbours: list[Failure],
        setting: Setting,
    ) -> None:
        self.replay = Replay(project, recorded, setting)
        self.failure = failure
        self.neighbours = neighbours
        self.was_run = False

    def results(self, agent_run: AgentRun) -> Iterator[tuple[Rule, Evidence]]:
        """At most one: the first plan that is proven, or else the first that had no edit in it."""
        unproven = []
        for plan in plans_for(agent_run, self.failure.index_of_step, self.failure.error_line):
            whole = self.rules(plan, plan.repair(plan.commands))
            if not whole:
                continue
            self.was_run = True
            try:
                with self.replay.restored_for(whole[0].fix) as tree:
                    rule, objection = self.least(tree, plan, whole[0])
            except ObjectionError as error:
                rule, objection = whole[0], error.objection
            result = (rule, weighed([(self.replay, objection)]))
            if objection is None:
                yield result
                return
            if self.replay.setting.is_cancelled:
                return
            unproven += [] if plan.edited else [result]
        yield from unproven[:1]

    def rules(self, plan: Plan, repair: Repair) -> list[Rule]:
        """One for each distinctive phrase of the error, the best first."""
        if only_finds_its_way(repair, self.failure.step, plan.failed, self.failure.error_line):
            return []
        found = list(drafts([Case(self.failure, repair)], self.neighbours))
        quotes = bool(found) and bool(firings(found[:1], self.failure.command, self.failure.error_line, 1))
        if not quotes and not repair.captured and (exact := exact_draft(self.failure, plan.failed, repair)):
            found.insert(0, exact)
        rules = (Rule.from_document({**rule.document, "provenance": {"source": "live"}}) for rule in found)
        return [rule for rule in rules if self.replay.failure.matches([rule])]

    def least(self, tree: RestoredTree, plan: Plan, rule: Rule) -> tuple[Rule, Objection | None]:
        self.replay.control_run(tree, rule)
        commands = self.runnable(tree, rule, plan.commands)
        if not self.works(tree, rule, plan.repair(commands)):
            return rule, self.objection(tree, rule)
        for command in reversed(commands):
            fewer = tuple(each for each in commands if each != command)
            if self.works(tree, rule, plan.repair(fewer)):
                commands = fewer
        general = plan.general.get(commands[0], []) if len(commands) == 1 else []
        for each in (found for repair in general for found in self.rules(plan, repair)[:1]):
            if self.objection(tree, each) is None:
                return each, None
        rule = next(iter(self.rules(plan, plan.repair(commands))), rule)
        return rule, self.objection(tree, rule)

    def runnable(self, tree: RestoredTree, rule: Rule, commands: tuple[str, ...]) -> tuple[str, ...]:
        """Less those that are unsafe or fail here, such as an unrelated command that needs the network."""
        safe = [each for each in commands if not command_findings(each)]
        if len(safe) < 2:
            return tuple(safe)
        with self.replay.fresh_run(tree, FIX_RUN) as run:
            self.replay.reproduce(run, rule)
            return tuple(each for each in safe if run.play(FIX, placeholders.fill(each, {})).exit == 0)

    def works(self, tree: RestoredTree, rule: Rule, repair: Repair) -> bool:
        if not repair.fix:
            return False
        try:
            changed = rule._replace(run=repair.fix) if rule.run else rule._replace(instead=repair.fix)
            self.replay.fix_run(tree, changed, checked=False)
        except ObjectionError as error:
            if error.objection.cause == Cause.HEALS_ITSELF or self.replay.setting.is_cancelled:
                raise
            return False
        return True

    def objection(self, tree: RestoredTree, rule: Rule) -> Objection | None:
        try:
            self.replay.prove(tree, rule)
        except ObjectionError as error:
            return error.objection
        return None
