import doctest
import inspect

import pytest

import mlviz

PUBLIC = {name: getattr(mlviz, name) for name in mlviz.__all__ if name != "read_table"}
PUBLIC |= {name: getattr(mlviz.learners, name) for name in mlviz.learners.__all__}


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_has_an_example_that_prints_what_it_shows(name, no_own_learners):
    names = dict(vars(inspect.getmodule(PUBLIC[name])))
    examples = doctest.DocTestParser().get_doctest(PUBLIC[name].__doc__, names, name, None, None)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(examples)
    assert attempted > 0
    assert failed == 0
