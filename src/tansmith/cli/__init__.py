"""The command line. Nothing is imported until Ctrl-C can be answered."""


def main(arguments: list[str] | None = None) -> int:
    """Run one command, and return the exit status. With no arguments given, it takes the process's."""
    stops: list[int] = []

    def stop(number: int, _frame: object) -> None:
        stops.append(number)
        if len(stops) == 1 or number == signal.SIGINT:  # a hang-up often comes twice
            raise KeyboardInterrupt  # which stops the workers and removes drafts on its way out

    try:
        import signal

        for number in signal.Signals if arguments is None else ():
            if number.name in ("SIGINT", "SIGTERM", "SIGHUP") and signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, stop)
        from tansmith.cli._app import run

        status = run(arguments)
    except BaseException as error:
        if not stops and not isinstance(error, KeyboardInterrupt):  # an import may turn it into any error
            raise
        status = 130
    return 128 + stops[0] if stops and status == 130 else status
