from cauterule_packs.history.steps import Call
from tests.runs import ok, record, runs
from tests.sync.team import everything_in


def test_a_teammates_report_counts_what_guards_did_and_sees_no_call(team):
    def run(n):
        stopped = (
            Call("shell", "yarn add hush-hush").stopped("")._replace(acts=(("deny", "npm"), ("deny", "user:mine")))
        )
        return [stopped, stopped, ok("yarn add hush-hush")._replace(acts=(("allow", "npm"), ("undone", "")))]

    one, two = team.clone("one"), team.clone("two")
    one.add_rule("{id: npm, when: {trigger: yarn is run, command: yarn}, do: {directive: Use npm., guard: deny}}")
    record(one, runs(run, 3))
    one.write(".cauterule/config.yaml", "disable: [npm]")  # what it did before still counts
    one.cauter("sync")
    two.cauter("sync", "--fetch-only")
    result = two.json("report")
    assert [(each["id"], each["stopped"], each["overridden"], each["examples"]) for each in result["guards"]] == [
        ("npm", 3, 3, [])
    ]
    assert (result["summary"]["losses_undone"], result["pooled"]) == (3, 3)
    assert not any(word in everything_in(team.server) for word in ("hush", "yarn", "mine"))
