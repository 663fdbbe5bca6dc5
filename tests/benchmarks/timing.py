import statistics
import time


def milliseconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def report(name, times):
    slowest = statistics.quantiles(times, n=20, method="inclusive")[-1] if times[1:] else times[0]
    print(
        f"  {name:<34} median {statistics.median(times):6.1f} ms   95% {slowest:6.1f} ms   worst {max(times):6.1f} ms"
    )
