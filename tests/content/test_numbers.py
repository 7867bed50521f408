from typing import Annotated

import pytest

from ty_env.content import ContentError
from ty_env.files import Schema, Whole, read_yaml, validated
from ty_env.files.numbers import Number, NumberList


class Figures(Schema):
    steps: Whole = 0
    rate: Number = 0
    rates: Annotated[list[Number], NumberList] | None = None
    faces: list[Whole] | None = None
    weights: dict[str, Number] | None = None


@pytest.fixture
def read(tmp_path):
    def read(line):
        (path := tmp_path / "figures.yaml").write_text(line, "utf-8")
        return getattr(validated(Figures, read_yaml(path), path), line.partition(":")[0])

    return read


@pytest.mark.parametrize(
    "typed",
    [
        *("1000000", "1e6", "1E6", "1.0e+6", "1,0e6", "+1000000", "1000000.0", "1000000,00", "1_000_000"),
        *("1,000,000", "1.000.000", "1 000 000", "1\u202f000\u202f000", "1'000'000", "1.000.000,00"),
        *("!!float 1e6", "!!int 1_000_000", '"1e6"'),
    ],
)
def test_a_million_however_it_is_typed(read, typed):
    assert read(f"steps: {typed}") == read(f"rate: {typed}") == 1_000_000


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("steps: 9223372036854775807", 2**63 - 1),
        ("steps: \N{MINUS SIGN}3", -3),
        ("rate: !!float 3e-4", 0.0003),
        ("rate: 0,002", 0.002),
        ("rate: 1,5", 1.5),
        ("rate: .5", 0.5),
        ("rate: 1.000", 1),
        ("rate: 1,234.5", 1234.5),
        ("rates: 0,002", [0.002]),
        ("rates: 0,002; 0,0002", [0.002, 0.0002]),
        ("rates: 0,5, 0,1", [0.5, 0.1]),
        ("rates: 2e-3, 2e-4", [0.002, 0.0002]),
        ("rates: [0.002,0.0002]", [0.002, 0.0002]),
        ("rates: [1,0]", [1, 0]),
        ("rates: [1,0.5]", [1, 0.5]),
        ("faces: [1,2,3]", [1, 2, 3]),
    ],
)
def test_numbers_mean_what_was_meant(read, line, meant):
    assert read(line) == meant


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("steps: 100.000", "may mean 100000 or 100"),
        ("steps: 1.234", "may mean 1234 or 1.234"),
        ("rate: 1,500", "may mean 1500 or 1.5"),
        ("steps: 1,5", "fractional part"),
        ("steps: 1e-3", "fractional part"),
        ("steps: 1e999999999", "expected a valid integer"),
        ("steps: 10k", "such as 12 or 1e6"),
        ("steps: !!float fast", "does not fit its tag"),
        ("rate: true", "not true"),
        ("rate: !!float nan", "finite"),
        ("rates: 1,0", "the comma in 1,0"),
        ("rates: [0,5]", "the comma in 0,5"),
        ("rates: [0,002, 0,0002]", "the comma in 0,002"),
        ("rates: [1,0, 0,0]", "the comma in 1,0"),
        ("rates: [2,5e-4]", "the comma in 2,5e-4"),
        ("rates: [0,5%]", "the comma in 0,5%"),
        ("faces: [1,000]", "the comma in 1,000"),
        ("weights: {a: 0,5, b: 0,5}", "the comma in '0,5'"),
    ],
)
def test_a_number_with_two_readings_or_none_is_refused(read, line, cause):
    with pytest.raises(ContentError, match=rf"figures\.yaml, line 1: .*{cause}"):
        read(line)
