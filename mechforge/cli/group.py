"""A command that has others under it."""

import click

from mechforge.core.text import did_you_mean

LONGEST_SUMMARY = 200


class Group(click.Group):
    """Its help has each command's first sentence whole, and it offers the nearest to a misspelt command."""

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        commands = {name: self.get_command(ctx, name) for name in self.list_commands(ctx)}
        rows = [(name, each.get_short_help_str(LONGEST_SUMMARY)) for name, each in commands.items() if each]
        with formatter.section("Commands"):
            formatter.write_dl(rows)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        names = self.list_commands(ctx)
        if args[0] not in names and not ctx.resilient_parsing and (near := did_you_mean(args[0], names)):
            ctx.fail(f"No such command {args[0]!r}; {near}")
        return super().resolve_command(ctx, args)
