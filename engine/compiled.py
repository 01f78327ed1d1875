"""The one way that this project compiles a function."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def fingerprint(package: Path) -> str:
    """A digest of every module in the package that compiles anything."""
    sources = (path.read_bytes() for path in sorted(package.rglob("[!.]*.py")))
    kernels = b"".join(source for source in sources if b"@kernel" in source)
    return hashlib.sha256(kernels).hexdigest()[:10]


_FINGERPRINT = fingerprint(Path(__file__).parent)


def kernel(function: Function) -> Function:
    """Compile on first use, keep the result on disk, and run without the GIL.

    Kernels are inlined into one another, so that short functions cost nothing. Division by zero
    is not checked.

    A kernel holds copies of those it calls, yet numba's cache watches only the kernel's own file.
    The cache is filed under the function's name, so the fingerprint goes in the name: an edit to
    any kernel then retires them all. Keep their constants in modules that have kernels.
    """
    function.__qualname__ += f"_{_FINGERPRINT}"
    compile_it = numba.njit(cache=True, nogil=True, forceinline=True, error_model="numpy")
    return cast(Function, compile_it(function))
