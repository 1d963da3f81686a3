"""What holds for the working of every topic and exercise that can check it."""


def assert_checks_lines(derivation):
    check, model = derivation.checker.check, list(derivation.model)
    report = check(model)
    assert [line.state for line in report.lines] == ["true"] * len(model), (model, report)
    assert report.reached, model
    for i, line in enumerate(model):
        assert check([*model[:i], f"{line} + 1", *model[i + 1 :]]).first_false == i, line
        assert derivation.respond({"kind": "line", "text": line})["mathml"], line
    reasons = [reason for _, reason in derivation.mistakes]
    verdicts = [check([mistake]).lines[0] for mistake, _ in derivation.mistakes]
    # With some numbers, a mistake happens to be true, or to be the same as another.
    assert all(line.state == "true" or line.message in reasons for line in verdicts), verdicts
    assert not verdicts or any(line.known for line in verdicts)
