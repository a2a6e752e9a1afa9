"""What Python's library does not offer on Windows. Import it only there."""

import sys

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes
    from pathlib import Path

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _FILE_BASIC_INFO = 0
    _ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4

    def change_time(path: Path) -> int:
        times = (ctypes.c_int64 * 5)()  # created, read, written, changed; then the attributes
        with path.open("rb", buffering=0) as file:
            if not _kernel.GetFileInformationByHandleEx(
                _handle(file.fileno()), _FILE_BASIC_INFO, times, ctypes.sizeof(times)
            ):
                raise ctypes.WinError(ctypes.get_last_error())
        return int(times[3])

    def switch_on_colour(descriptor: int) -> bool:
        """A classic console prints colour codes raw until it is asked, and an old one refuses."""
        handle, mode = _handle(descriptor), wintypes.DWORD()
        return bool(
            _kernel.GetConsoleMode(handle, ctypes.byref(mode))
            and _kernel.SetConsoleMode(handle, mode.value | _ENABLE_VIRTUAL_TERMINAL_PROCESSING)
        )

    def _handle(descriptor: int) -> wintypes.HANDLE:
        return wintypes.HANDLE(msvcrt.get_osfhandle(descriptor))
