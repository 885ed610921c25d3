"""The quality lint: rules that say too little, and rules that get in each other's way."""

import itertools
import json
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

from cauterule_packs.documents.problems import ERROR, WARNING, Finding
from cauterule_packs.likeness import alike
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.command_pattern import all_covered, command_pattern
from cauterule_packs.rules.output_pattern import output_pattern
from cauterule_packs.rules.rule import Rule
from cauterule_packs.shell.programs import words

_NEAR_DUPLICATE = 92  # of 100


def is_vague(trigger: str) -> bool:
    """Whether the prose names no program, error or other thing that tells one failure from another."""
    if re.search(r"(?i)\b(?:make|go)(?: \w+)? (?:fails|failed|errors)\b", trigger):  # programs named like filler
        return False
    return all(word in words("vague") for word in re.findall(r"[^\W_](?:[\w'-]*\w)?", trigger.lower()))


def quality_findings(rule: Rule) -> Iterator[Finding]:
    if not rule.policy and is_vague(rule.trigger):
        message = "the trigger names no program and no error. Say what fails, and how."
        yield Finding("vague-trigger", WARNING, message, ("when", "trigger"))
    if is_vague(rule.directive) and not re.search(r"`|\bagain\b", rule.directive):
        message = "the directive gives nothing to act on. Say what to run or to change."
        yield Finding("empty-directive", WARNING, message, ("do", "directive"))
    for number, text in enumerate(rule.outputs):
        if not rule.commands and is_vague(" ".join(output_pattern(text).literals)):
            message = "this text is in the output of many failures. Quote more of the error, or add `when.command`."
            yield Finding("broad-pattern", WARNING, message, ("when", "output", number))


def set_findings(rules: Iterable[Rule]) -> list[tuple[Rule, Rule, Finding]]:
    """Conflicts, duplicates and shadowing that the project has not allowed: a rule, an earlier one, the finding."""
    ordered = list(rules)
    found = []
    for first, second in sorted(_pairs_to_compare(ordered)):
        if finding := _pair_finding(ordered[first], ordered[second]):
            found.append((ordered[second], ordered[first], finding))
    found += _alike_in_words([rule for rule in ordered if rule.is_text_only])
    return [(rule, other, each) for rule, other, each in found if each.code not in (*rule.allowed, *other.allowed)]


def pattern_key(rule: Rule) -> Hashable:
    """Equal for two rules that fire on the very same steps."""
    return _commands(rule), frozenset(_shapes(rule)), _situation(rule), rule.is_text_only and rule.meaning_key[:2]


def _pairs_to_compare(rules: list[Rule]) -> set[tuple[int, int]]:
    """Rules on one program in one situation, where the output of one holds the other's. All pairs would be too many."""
    groups: dict[tuple[Hashable, str], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for index, rule in (each for each in enumerate(rules) if not each[1].is_text_only):
        names = [command_pattern(text).program for text in rule.commands] or [""]
        for situation, program, shape in itertools.product([_situation(rule)], names, _shapes(rule) or [""]):
            groups[situation, program][shape].append(index)
    pairs: set[tuple[int, int]] = set()
    for (situation, program), shapes in groups.items():
        wider = [*shapes.items(), *(groups.get((situation, ""), {}).items() if program else ())]
        everything = "\n".join(shapes)
        for shape, broad in (each for each in wider if each[0] in everything):
            if everything.count(shape) > (shapes.get(shape) is broad):
                narrow = [index for other, indexes in shapes.items() if shape in other for index in indexes]
            else:
                narrow = shapes.get(shape, [])
            pairs.update((min(one, other), max(one, other)) for one in broad for other in narrow if one != other)
    return pairs


def _pair_finding(first: Rule, second: Rule) -> Finding | None:
    if first.policy and second.policy and first.run != second.run:
        return None
    wider, narrower = _covers(first, second), _covers(second, first)
    same_fix = _fix(first) == _fix(second)
    if first.fix and second.fix and not same_fix and ((wider and narrower) or _share_a_pattern(first, second)):
        remedy = "Keep one: retire or disable the other, or name it in `supersedes`."
        return Finding("conflict", ERROR, f"{second.id} and {first.id} give different fixes for one pattern. {remedy}")
    if wider and narrower:
        return Finding("duplicate", WARNING, f"{second.id} has the same pattern as {first.id}. Merge them.")
    if (wider or narrower) and same_fix and first.fix and first.guard == second.guard:
        broad, narrow = (first, second) if wider else (second, first)
        message = f"{broad.id} fires wherever {narrow.id} does, with the same fix. Keep one."
        return Finding("shadowed", WARNING, message)
    if wider and first.fix and second.fix:
        message = f"{first.id} fires wherever {second.id} does, and comes first with another fix. Narrow {first.id}."
        return Finding("shadowed", WARNING, message)
    return None


def _situation(rule: Rule) -> Hashable:
    """Rules that differ in this may share their patterns: they are for different cases."""
    in_any_order = [frozenset(each) for each in (rule.paths, rule.files, rule.at, rule.risks, rule.exits)]
    nested = rule.adds, rule.removes, rule.lacks, rule.input, rule.when_if, rule.do_if
    written = json.dumps(nested, sort_keys=True) if any(nested) else ""
    return rule.tool.lower(), *in_any_order, written, rule.new, rule.by_hand, rule.unless, rule.fallback


def _commands(rule: Rule) -> frozenset[Hashable]:
    patterns = map(command_pattern, rule.commands)
    return frozenset((each.program, each.plain, frozenset(each.options)) for each in patterns)


def _share_a_pattern(one: Rule, other: Rule) -> bool:
    pairs = ((_commands(one), _commands(other)), (frozenset(_shapes(one)), frozenset(_shapes(other))))
    return all(ours & theirs or not (ours or theirs) for ours, theirs in pairs)


def _covers(broad: Rule, narrow: Rule) -> bool:
    """Whether `broad` fires on every step that `narrow` fires on."""
    commands = not broad.commands or (bool(narrow.commands) and all_covered(narrow.commands, broad.commands))
    outputs = not broad.outputs or (
        bool(narrow.outputs) and all(any(wide in shape for wide in _shapes(broad)) for shape in _shapes(narrow))
    )
    return commands and outputs


def _shapes(rule: Rule) -> list[str]:
    """Each output pattern without the names of its captures."""
    return ["\0".join(output_pattern(text).literals) for text in rule.outputs]


def _fix(rule: Rule) -> tuple[bool, list[str]]:
    """The fix, with its captures numbered so that their names do not matter."""
    names = output_pattern(rule.outputs[0]).names if rule.outputs else ()
    numbered = {name: f"\0{number}" for number, name in enumerate(names)}
    return bool(rule.instead), placeholders.fill(rule.fix, numbered).split()


def _alike_in_words(rules: list[Rule]) -> Iterator[tuple[Rule, Rule, Finding]]:
    texts = [" ".join(sorted(re.findall(r"\w+", f"{rule.trigger} {rule.directive}".lower()))) for rule in rules]
    for index, rule in enumerate(rules):
        for _, _, place in alike(texts[index], texts[:index], _NEAR_DUPLICATE):
            other = rules[place]
            yield rule, other, Finding("duplicate", WARNING, f"{rule.id} says nearly what {other.id} says. Keep one.")
