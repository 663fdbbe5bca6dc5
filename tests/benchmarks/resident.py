import re
from pathlib import Path

STATUS = Path("/proc/self/status")


def report(name):
    """In millions of bytes. Linux counts in kibibytes."""
    kibibytes = re.search(r"VmRSS:\s+(\d+)", STATUS.read_text()) if STATUS.exists() else None
    size = f"{int(kibibytes[1]) * 1024 / 1e6:6.1f} MB" if kibibytes else "measured on Linux only"
    print(f"  {name:<44} {size}", flush=True)
