def test_the_last_step_traces_the_path_back(visitor):
    visitor.turn_to("sequences?part=viterbi&step=7")
    assert visitor.press("Forward").finding.startswith("Tracing back")
