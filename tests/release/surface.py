"""The public surface as data."""

import inspect

import typer.main

import mastermind
from mastermind.cli import app, bot

PROSE = ("description", "summary", "title", "examples", "tags", "info")
MEMBERS = {
    "Board": ["add", "fits", "rules", "solved", "turns"],
    "Match": ["guess", "over", "view"],
    "Rules": ["alphabet", "attempts", "pegs", "repeats", "size"],
    "Score": ["exact", "near"],
    "Turn": ["guess", "score"],
    "View": ["attempts_left", "board", "outcome", "secret", "turns"],
}


def _parameters(value):
    if not inspect.isfunction(value):
        return {}
    parameters = inspect.signature(value).parameters.values()
    return {
        each.name: {
            "place": None if each.kind is each.KEYWORD_ONLY else place,
            "required": each.default is each.empty,
        }
        for place, each in enumerate(parameters)
    }


def library():
    names = {name: _parameters(getattr(mastermind, name)) for name in mastermind.__all__}
    for name, members in MEMBERS.items():
        names[name] = {
            member: _parameters(getattr(getattr(mastermind, name), member)) for member in members
        }
    return names


def commands():
    root = typer.main.get_command(app.app)
    every = {"mastermind": root, "mastermind-bot": typer.main.get_command(bot.app), **root.commands}
    return {
        name: {
            flag: {"required": each.required, "variable": each.envvar}
            for each in command.params
            for flag in (*each.opts, *each.secondary_opts)
        }
        for name, command in every.items()
    }


def without_prose(value, names=False):
    """A field may itself be called `description`, so the keys of `properties` all stay."""
    if isinstance(value, dict):
        kept = (key for key in value if names or key not in PROSE)
        return {key: without_prose(value[key], key == "properties") for key in kept}
    return [without_prose(each) for each in value] if isinstance(value, list) else value


def losses(old, new, place=""):
    """Where `new` no longer holds all that `old` did. It may hold more."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [
            loss for key in old for loss in losses(old[key], new.get(key, ...), f"{place}/{key}")
        ]
    if isinstance(old, list) and isinstance(new, list):
        return [f"{place}: {each}" for each in old if all(losses(each, other) for other in new)]
    if place.endswith("/required") and new is False:
        return []
    return [] if old == new else [place]
