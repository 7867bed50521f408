import errno
import os
import subprocess
import sys

import pytest
from numba.core.registry import cpu_target

from ty_env.engine import linker
from ty_env.engine.jit.registry import COMPILED

pytestmark = pytest.mark.skipif(not COMPILED, reason="nothing is linked")
CODEGEN = cpu_target.target_context.codegen()


@pytest.fixture
def build():
    """The file that this process runs from."""
    linker.machine_code(False)
    return linker._cache_folder() / f"engine-{linker._build_name(CODEGEN, False)}.bin"


def test_another_process_uses_the_stored_build_without_a_word(build, tmp_path):
    (tmp_path / build.name).write_bytes(build.read_bytes())
    settings = {**os.environ, "TY_ENV_CACHE": str(tmp_path), "PYTHONPATH": os.pathsep.join(sys.path)}
    code = "import ty_env; print(ty_env.Game(seed=0).to_act)"
    done = subprocess.run([sys.executable, "-c", code], env=settings, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("us\n", "")


@pytest.mark.parametrize(
    "damage", [lambda content: content[:-1], lambda content: b"", lambda content: b"x" + content[1:-1] + b"x"]
)
def test_a_damaged_build_is_not_loaded(build, damage, tmp_path):
    (tmp_path / build.name).write_bytes(damage(build.read_bytes()))
    assert linker._load(tmp_path / build.name, CODEGEN) is None


def test_any_change_to_the_source_names_another_build(tmp_path, monkeypatch):
    monkeypatch.setattr(linker, "__file__", str(tmp_path / "linker.py"))
    (tmp_path / "rules").mkdir()
    names = set()
    for source in ("COST = 3", "COST = 44", "COST = 3"):
        (tmp_path / "rules" / "costs.py").write_text(source)
        names.add(linker._build_name(CODEGEN, False))
    assert len(names) == 2


def test_a_change_to_a_packs_rule_names_another_build_only_with_the_packs(tmp_path, monkeypatch):
    monkeypatch.setattr(linker, "__file__", str(tmp_path / "linker.py"))
    (tmp_path / "packs" / "night").mkdir(parents=True)

    def names_after_writing(file):
        (tmp_path / "packs" / "night" / file).write_text("COST = 3")
        return [linker._build_name(CODEGEN, packed) for packed in (False, True)]

    first, second, third = map(names_after_writing, ("smoke.py", "flares.py", "records.py"))
    assert first[0] == second[0] != third[0]
    assert first[1] != second[1] != third[1]


def test_only_the_builds_used_last_are_kept(tmp_path):
    for age in range(linker.KEPT_BUILDS + 3):
        linker._store(tmp_path / f"engine-{age:02}.bin", b"code")
        os.utime(tmp_path / f"engine-{age:02}.bin", (age, age))
    assert min(path.name for path in tmp_path.iterdir()) == "engine-03.bin"


@pytest.fixture
def compiles_at_once(build, monkeypatch):
    loaded = linker._load(build, CODEGEN)
    monkeypatch.setattr(loaded[0], "serialize_using_object_code", lambda: b"code")
    monkeypatch.setattr(linker, "_build", lambda packed: loaded)
    return loaded


def test_without_a_folder_to_write_to_it_still_compiles_and_says_how_to_fix_that(
    compiles_at_once, tmp_path, monkeypatch, capsys
):
    (tmp_path / "file").touch()
    monkeypatch.setenv("TY_ENV_CACHE", str(tmp_path / "file" / "cache"))
    assert linker._load_or_build(CODEGEN, False) == compiles_at_once
    assert "set TY_ENV_CACHE" in capsys.readouterr().err


def test_a_file_system_without_locks_still_keeps_the_build(build, compiles_at_once, tmp_path, monkeypatch):
    def no_locks(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", no_locks)
    monkeypatch.setenv("TY_ENV_CACHE", str(tmp_path))
    assert linker._load_or_build(CODEGEN, False) == compiles_at_once
    assert (tmp_path / build.name).is_file()


def test_using_a_stored_build_writes_no_file_so_the_cache_may_be_read_only(build, tmp_path, monkeypatch):
    (tmp_path / build.name).write_bytes(build.read_bytes())
    os.utime(tmp_path, (0, 0))
    monkeypatch.setenv("TY_ENV_CACHE", str(tmp_path))
    assert "start_game" in linker._load_or_build(CODEGEN, False)[1]
    assert tmp_path.stat().st_mtime == 0


def test_numba_disable_jit_is_named_as_the_cause(monkeypatch):
    monkeypatch.setattr("numba.config.DISABLE_JIT", 1)
    with pytest.raises(RuntimeError, match=r"NUMBA_DISABLE_JIT.*TY_ENV_ENGINE=python"):
        linker._build(False)
