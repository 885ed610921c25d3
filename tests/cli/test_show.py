def test_a_candidate_is_shown_or_what_an_edit_has_spoilt_in_it(repo):
    path = repo.write(
        ".git/cauterule/candidates/c.yaml", "{id: c, when: {trigger: make fails}, do: {directive: Mend.}}"
    )
    shown = repo.json("show", "c")
    assert (shown["in_force"], shown["rule"]["do"]) == (False, {"directive": "Mend."})
    path.write_text("id: [")
    assert "c.yaml:" in repo.cauter("show", "c", status=1).stderr
