"""Text files from before Unicode."""

import pytest

from tests.sheets.examples import HEADER, read, refusal

FOREIGN = [
    ("big5", ["顯微鏡"]),
    ("big5", ["實驗室", "論文", "教授"]),
    ("gbk", ["实验室", "论文", "教授"]),
    ("shift_jis", ["けんびきょう", "論文"]),
    ("shift_jis", ["教授"]),
    ("cp949", ["현미경", "논문"]),
    ("cp1251", ["Микроскоп", "Статья"]),
    ("cp1251", ["Ёж"]),
    ("cp1253", ["Μικροσκόπιο"]),
    ("cp1250", ["Żółw", "Gęś"]),
    ("cp1250", ["Kříž"]),
    ("cp1254", ["Kılıç"]),
    ("mac_roman", ["Café"]),
    ("cp850", ["Bücher"]),
]
WESTERN = ["Café", "Ação", "Größe", "E=mc²", "¿Qué?", "L’été", "créée", "5 €", "Nº 1", "Tänään"]
WESTERN += ["5°C", "“É”", "x²y"]


def saved(names, encoding):
    return (HEADER + "".join(f"{name},basic,1,,9\n" for name in names)).encode(encoding)


def names_in(sheet):
    return [row["name"] for row in sheet.rows]


@pytest.mark.parametrize(("encoding", "names"), FOREIGN)
def test_an_encoding_in_doubt_is_said_to_be_and_can_be_named(tmp_path, encoding, names):
    data = saved(names, encoding)
    assert 'name its encoding: "cards.csv#' in read(tmp_path, data).warnings[0]
    named = read(tmp_path, data, f"cards.csv#{encoding}")
    assert (names_in(named), named.warnings) == (names, [])


@pytest.mark.parametrize(("encoding", "names"), FOREIGN)
def test_the_names_in_an_earlier_file_show_the_encoding(tmp_path, encoding, names):
    (tmp_path / "old.csv").write_bytes(saved(names, "utf-8").replace(b",9", b",6"))
    sheet = read(tmp_path, saved(names, encoding), before=["old.csv"])
    assert [(row["name"], row["cost_money"]) for row in sheet.rows] == [(it, 9) for it in names]
    assert sheet.warnings == []


def test_another_script_is_guessed(tmp_path):
    names = ["Микроскоп", "Статья", "Профессор"]
    assert names_in(read(tmp_path, saved(names, "cp1251"))) == names


@pytest.mark.parametrize("name", WESTERN)
def test_western_text_is_in_no_doubt(tmp_path, name):
    sheet = read(tmp_path, saved([name], "cp1252"))
    assert (names_in(sheet), sheet.warnings) == ([name], [])


def test_a_few_odd_letters_do_not_change_how_western_text_is_read(tmp_path):
    names = ["Café", "Æøå", "Þór"]
    assert names_in(read(tmp_path, saved(names, "cp1252"))) == names


def test_a_file_saved_as_unicode_since_its_encoding_was_named_is_read_as_that(tmp_path):
    sheet = read(tmp_path, saved(["Статья"], "utf-8"), "cards.csv#cp1251")
    assert names_in(sheet) == ["Статья"]
    assert 'Remove "#cp1251"' in sheet.warnings[0]


@pytest.mark.parametrize(
    ("suffix", "cause"),
    [("ascii", "line 2: a character is damaged"), ("rot13", "is no encoding"), ("x", "is no enc")],
)
def test_a_wrong_encoding_is_refused(tmp_path, suffix, cause):
    assert cause in refusal(tmp_path, saved(["Статья"], "cp1251"), f"cards.csv#{suffix}")
