"""Choosing a target, and the cache of built units."""

from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest

from ll2js import Error
from ll2js.sysroot import cache, targets


@pytest.mark.parametrize(
    ("triple", "layout", "expected"),
    [
        ("x86_64-pc-linux-gnu", "e-m:e-p270:32:32-i64:64-f80:128", targets.X86_64),
        ("i686-unknown-linux-gnu", "", targets.I386),
        ("arm64-apple-macosx14.0.0", "", targets.APPLE),
        ("wasm32-unknown-wasip1", "", targets.WASI),
        ("asmjs-unknown-emscripten", "e-p:32:32-i64:64-v128:32:128-n32-S128", targets.LE32),
        ("", "", targets.X86_64),
        ("", "e-p:32:32-i64:64", targets.WASM32),
    ],
)
def test_target_follows_triple_and_layout(triple, layout, expected):
    assert targets.find_target(triple, layout) == expected


@pytest.mark.parametrize(
    ("triple", "layout"), [("x86_64-pc-windows-msvc", ""), ("x86_64-apple-darwin", ""), ("wasm32", "e-p:64:64-i64:64")]
)
def test_unknown_abi_is_refused(triple, layout):
    with pytest.raises(Error) as raised:
        targets.find_target(triple, layout)
    assert raised.value.code == "unsupported"


@pytest.fixture
def builds():
    return []


@pytest.fixture
def unit(tmp_path, monkeypatch, builds):
    def generate_sources(build_directory):
        builds.append(build_directory)
        for name, text in (("first.c", "int one, both = 1;"), ("second.c", "int both = 2, two;")):
            (build_directory / name).write_text(text)
            yield build_directory / name, ()

    monkeypatch.setenv("LL2JS_CACHE", str(tmp_path / "cache ü"))
    return cache.Unit("a test unit", ("--target=wasm32",), (), "", generate_sources)


def test_parallel_loads_build_once(unit, builds):
    with ThreadPoolExecutor(4) as pool:
        archive, *_ = pool.map(lambda _: cache.load_unit(unit, None), range(4))
    assert len(builds) == 1
    assert archive.read_member("both") == archive.read_member("one") != archive.read_member("two")
    assert archive.read_member("one").startswith(b"BC")
    assert cache.load_unit(attrs.evolve(unit, configuration="changed"), None).path != archive.path


def test_interrupted_build_leaves_nothing_to_be_used(unit, builds):
    def interrupt(step, completed_count, total_count):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.load_unit(unit, interrupt)
    assert set(cache.load_unit(unit, None).index) == {"one", "two", "both"}
    assert len(builds) == 2


def test_unusable_cache_is_named(unit, tmp_path):
    (tmp_path / "cache ü").write_text("a file")
    with pytest.raises(Error, match="LL2JS_CACHE"):
        cache.load_unit(unit, None)


@pytest.mark.parametrize("name", [cache.ARCHIVE_NAME, cache.INDEX_NAME, cache.CHECKSUM_NAME])
def test_damaged_file_is_rebuilt(unit, builds, name):
    archive = cache.load_unit(unit, None)
    path = archive.path.with_name(name)
    expected = path.read_bytes()
    for damaged in (b"", expected[:-5] + bytes([expected[-5] ^ 1]) + expected[-4:], None):
        path.unlink() if damaged is None else path.write_bytes(damaged)
        assert cache.load_unit(unit, None) == archive
        assert path.read_bytes() == expected
    assert len(builds) == 4
