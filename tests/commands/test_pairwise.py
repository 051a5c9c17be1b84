import pytest

from explorer.cli import main


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("name,bin0,bin1,bin2\n=a,2,0,0\nb,0,0,1\nvoid,0,0,0\nbad,1,-1,0")
    return str(path)


def test_it_writes_the_matrix_and_names_what_is_missing(table, capsys):
    assert main(["pairwise", table, "--distance", "emd", "--threshold", "1.5"]) == 0
    out, err = capsys.readouterr()
    assert out == "emd,'=a,b,void\n'=a,0.0,1.5,\nb,1.5,0.0,\nvoid,,,\n"
    assert "Left out" in err
    assert "No value for void" in err


def test_parameters_and_raw_masses(table, capsys):
    main(["pairwise", table, "--distance", "emd_hat", "--raw", "--set", "penalty=10"])
    assert capsys.readouterr().out.splitlines()[1] == "'=a,0.0,12.0,20.0"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--distance", "nope"], "no distance called"),
        (["--set", "sigma=x"], "sigma=NUMBER"),
        (["--distance", "quadratic_chi", "--set", "m=2"], "m must be"),
        (["--set", "m=0.5"], "no effect on emd"),
        (["--distance", "hellinger", "--threshold", "2"], "--threshold has no effect"),
        (["--distance", "hellinger", "--ground", "g.csv"], "--ground has no effect"),
        (["-o", "m.xlsx"], ".csv or .npy"),
        (["--picture", "color_image"], "picture must be one of"),
    ],
)
def test_bad_options_exit_with_2(table, capsys, arguments, message):
    assert main(["pairwise", table, *arguments]) == 2
    assert message in capsys.readouterr().err


def test_it_replaces_no_file_unasked(table, capsys):
    assert main(["pairwise", table, "--output", table]) == 2
    assert "--force" in capsys.readouterr().err
