def test_a_filter_that_leaves_nothing_is_not_taken_for_an_empty_project(repo):
    assert "No rules here" in repo.cauter("list", "--tag", "web").stderr
    repo.add_rule("{id: r, when: {trigger: make fails, command: make}, do: {directive: Mend it.}}")
    assert "Nothing fits the filter" in repo.cauter("list", "--tag", "web").stderr
