"""The wait that the other browser tests rely on."""

SLOW_LINE = """{
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (message) {
    setTimeout(() => send.call(this, message), 700);
  };
}"""


def test_it_waits_for_a_run_that_the_server_has_yet_to_begin(new_visitor):
    visitor = new_visitor()
    visitor.page.add_init_script(SLOW_LINE)
    assert visitor.open("curse").press("More than 10%").link == {"part": "ball", "d": "10"}
