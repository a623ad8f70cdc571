import numpy as np
import pandas as pd
import pytest

from mlnotes import AMES_NAMES, ames_split, check, fmt, load_ames


def test_ames_is_the_published_table():
    houses = load_ames()
    assert houses.shape == (2930, 81)
    assert houses.select_dtypes("category").shape[1] == 46
    assert not houses.isna().any(axis=None)
    assert "None" in houses["Mas_Vnr_Type"].cat.categories
    parts = houses[["BsmtFin_SF_1", "BsmtFin_SF_2", "Bsmt_Unf_SF"]].sum(axis=1)
    assert (parts == houses["Total_Bsmt_SF"]).all()


def test_each_italian_name_stands_for_one_column_or_level():
    houses = load_ames()
    assert set(AMES_NAMES) <= {*houses, *houses.select_dtypes("category").to_numpy().ravel()}
    assert len(set(AMES_NAMES.values())) == len(AMES_NAMES)


def test_the_split_is_r_s():
    X_train, X_test, y_train, y_test = ames_split()
    assert (X_train.shape, X_test.shape) == ((2051, 80), (879, 80))
    assert X_test.index.equals(y_test.index)
    assert X_train.index.intersection(X_test.index).empty
    assert y_train.mean() == pytest.approx(180775.513408094)


@pytest.mark.parametrize(
    ("number", "decimals", "text"),
    [
        (1234.5, 1, "1.234,5"),
        (-0.001, 2, "0,00"),
        (-2.5, None, "−2,5"),
        (0.36061, None, "0,3606"),
        (np.int64(2930), None, "2.930"),
        (1.34e15, 0, "1,3·10¹⁵"),
        (3e-7, None, "3·10⁻⁷"),
        (1e-9, None, "10⁻⁹"),
        (-1e-9, None, "−1·10⁻⁹"),
        (np.inf, 2, "∞"),
        (np.nan, 2, "n.d."),
    ],
)
def test_italian_numbers(number, decimals, text):
    assert fmt(number, decimals) == text


@pytest.mark.parametrize(
    ("answer", "expected", "message"),
    [
        (0.3333, 1 / 3, "Giusto"),
        (pd.Series([1e-13, 2.0]), [0.0, 2.0], "Giusto"),
        ("Overall_Qual", "Overall_Qual", "Giusto"),
        (..., 1.0, "Manca"),
        ([1, ...], [1, 2], "Manca"),
        (None, [1, 2], "Manca"),
        (0.34, 1 / 3, "non è quello atteso"),
        (2e-12, 1e-12, "non è quello atteso"),
        (2052, 2051, "non è quello atteso"),
        (np.nan, 1.0, "non è quello atteso"),
        ([1, 5], [1, 2], "1 su 2"),
        ((0, 5), 0.5, "un solo valore"),
        (1.0, [1.0, 1.0], "lunghezza 2"),
        ("0,5", 0.5, "servono numeri"),
    ],
)
def test_check(answer, expected, message):
    verdict = check(answer, expected)
    assert message in repr(verdict)
    assert bool(verdict) == (message == "Giusto")
