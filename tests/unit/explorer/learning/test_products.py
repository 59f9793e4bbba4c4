import itertools

import numpy as np
import pytest

import explorer
from explorer.learning import products, training


@pytest.mark.parametrize(("rows", "inner", "columns"), list(itertools.product([3, 16, 100, 121], repeat=3)))
def test_a_product_without_blas_is_the_matrix_product(rows, inner, columns, monkeypatch):
    monkeypatch.setattr(products, "HAS_BLAS", False)
    random = np.random.default_rng(0)
    a, b = random.integers(-9, 9, (1, rows, inner)) / 4, random.integers(-9, 9, (2, columns, inner)).mT / 4
    np.testing.assert_array_equal(products.product(a, b), a @ b)
    products.product(a, b, out := np.full((2, rows, columns), np.nan))
    np.testing.assert_array_equal(out, a @ b)


@pytest.mark.parametrize(
    ("unit", "settings"),
    [("tanh", {}), ("maxout", {"width": 64}), ("silu", {"gated": True, "skip": True, "norm": "layer"})],
)
def test_training_without_blas_differs_only_by_rounding(unit, settings, monkeypatch):
    expected = explorer.train(unit, epochs=1, depth=2, seeds=2, **settings)
    monkeypatch.setattr(products, "HAS_BLAS", False)
    monkeypatch.setattr(training, "MEASURED_AT_ONCE", 2048)
    found = explorer.train(unit, epochs=1, depth=2, seeds=2, **settings)
    for name in ("train_loss", "test_loss", "gradient", "saturated"):
        np.testing.assert_allclose(getattr(found, name), getattr(expected, name), rtol=1e-9)
