import gc
import weakref

import numpy as np

from mlviz.caching import digest, per_table


class Thing:
    pass


def test_a_value_is_kept_for_its_table_and_arguments_and_goes_with_the_table():
    made = per_table(lambda table, seed: Thing())
    table, other = Thing(), Thing()
    value = made(table, 1)
    assert made(table, 1) is value is not made(other, 1)
    assert made(table, 2) is not value
    kept = weakref.ref(made(table, 2))
    del table
    gc.collect()
    assert kept() is None


def test_a_digest_tells_where_one_array_ends():
    values = np.arange(4)
    assert (
        digest(values[:1], values[1:])
        != digest(values[:2], values[2:])
        == digest(*values.reshape(2, 2))
    )
