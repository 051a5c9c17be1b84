import io

import numpy as np
import pytest
from PIL import Image
from sklearn.covariance import ledoit_wolf

from explorer.data import Ambiguous
from explorer.data.collection import Collection, shrunk_covariance
from explorer.data.collection_examples import EXAMPLE_COLLECTIONS, example_collection
from explorer.data.collection_files import read_collection


def png(level):
    file = io.BytesIO()
    Image.new("L", (200, 100), level).save(file, "PNG")
    return file.getvalue()


def test_shrinkage_equals_scikit_learns():
    rows = np.random.default_rng(0).dirichlet(np.arange(1, 13), 9)
    np.testing.assert_allclose(shrunk_covariance(rows), ledoit_wolf(rows)[0], rtol=1e-10)


def test_blank_labels_make_no_group_and_counts_must_fit():
    collection = Collection.of(np.ones((4, 2)), [1, None, np.nan, 1])
    assert {label: items.tolist() for label, items in collection.groups.items()} == {"1": [0, 3]}
    with pytest.raises(ValueError, match="4 histograms cannot have 1 labels"):
        Collection.of(np.ones((4, 2)), ["a"])


def test_columns_take_labels_from_their_names():
    table = b"bin,cat_1,cat_2,dog_1,dog_2\n0,1,2,3,4\n1,5,6,7,8\n2,0,0,1,1"
    collection = read_collection([("pets.csv", table)])
    assert collection.labels == ("cat", "cat", "dog", "dog")
    assert collection.masses[2].tolist() == [3, 7, 1]


def test_folders_label_pictures_and_a_bad_file_is_named(tmp_path):
    files = {"dark/1.png": png(0), "dark/2.png": png(9), "pale/1.png": png(255)}
    files |= {"pale/2.png": png(250), "pale/3.png": b"junk", "pale/.DS_Store": b"\0"}
    files |= {"pale/sizes.csv": b"bin,count\n0,1\n1,2"}
    for name, contents in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(contents)
    collection = read_collection([tmp_path, tmp_path / "gone.png"], bins=8)
    assert collection.labels == ("dark", "dark", "pale", "pale")
    assert len(set(collection.names)) == len(collection.thumbnails) == 4
    assert collection.masses[:, 0].tolist() == [20_000, 20_000, 0, 0]
    assert len(collection.skipped) == 3
    assert all(name in "".join(collection.skipped) for name in ("3.png", "gone.png", "sizes.csv"))


def test_files_on_different_bins_are_joined():
    files = [(f"{x}.csv", f"position,count\n{x},1\n{x + 1},2".encode()) for x in (10, 11, 14)]
    collection = read_collection(files)
    assert collection.bins.axes[0].positions.tolist() == [10, 11, 12, 13, 14, 15]
    assert collection.scenario(0, 2).plan.work == pytest.approx(4)


@pytest.mark.parametrize("seed", range(8))
def test_bins_of_mixed_widths_keep_each_files_mass_near_its_place(seed):
    rng, files, means = np.random.default_rng(seed), [], []
    for number in range(4):
        width = rng.choice([0.3, 0.5, 1, 2])
        lows = rng.choice([0, 0.25, 7]) + width * np.arange(5)
        rows = "\n".join(f"{low:.6g},{low + width:.6g},2" for low in lows)
        files.append((f"{number}.csv", f"low,high,count\n{rows}".encode()))
        means.append(lows.mean() + width / 2)
    collection = read_collection(files)
    np.testing.assert_allclose(collection.masses.sum(axis=1), 10)
    np.testing.assert_allclose(collection.rows @ collection.bins.axes[0].positions, means, atol=1)


def test_samples_are_binned_together():
    files = [(f"{x}.txt", "\n".join(str(x + n) for n in range(4)).encode()) for x in (0, 10, 3)]
    assert read_collection(files, kind="samples").scenario(0, 1).plan.work == pytest.approx(10)


def test_a_stack_of_grids_is_split_and_a_bare_oblong_is_a_question(tmp_path):
    np.save(tmp_path / "stack.npy", np.ones((5, 3, 4)))
    assert read_collection(tmp_path / "stack.npy").masses.shape == (5, 3, 4)
    np.save(tmp_path / "bare.npy", np.random.default_rng(0).random((9, 6)))
    with pytest.raises(Ambiguous):
        read_collection(tmp_path / "bare.npy")
    assert len(read_collection(tmp_path / "bare.npy", orientation="rows", kind="counts")) == 9


@pytest.mark.parametrize("name", EXAMPLE_COLLECTIONS)
def test_examples_are_labelled_and_say_what_they_are(name):
    collection = example_collection(name)
    assert all(collection.labels)
    assert not collection.unscalable.any()
    assert collection.notes[0].startswith("Simulated" if name == "scanners" else "Tiles")


def test_names_that_nearly_all_agree_give_no_labels():
    names = ["odd", "other1", "other2", *(f"s{n}" for n in range(40))]
    table = "\n".join(["id,bin0,bin1,bin2", *(f"{name},1,2,3" for name in names)])
    assert not read_collection([("t.csv", table.encode())]).groups


def test_a_broken_picture_is_named_once():
    files = [("a.png", png(0)), ("b.png", png(9)), ("broken.jpg", b"abc")]
    assert read_collection(files).skipped[0].startswith("broken.jpg: The picture is")
