import hypothesis
import pytest

pytest.register_assert_rewrite("tests.harness")

from tests.harness import WASM32, X86_64, Workspace  # noqa: E402

pytest_plugins = ["tests.fail_on_skip"]

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path)


@pytest.fixture(scope="module")
def module_workspace(tmp_path_factory):
    """A workspace for a translation that several tests of one file share."""
    return Workspace(tmp_path_factory.mktemp("shared"))


@pytest.fixture(scope="module", params=[X86_64, WASM32])
def triple(request):
    return request.param
