"""The commands photo add, photo list and photo delete, and how other commands show photos."""

from collections.abc import Iterator
from pathlib import Path

from ..api import photos
from ..base.canonical import Json
from ..base.dates import local_time
from ..errors import BadInput, Note
from .arguments import Parser
from .call import Call
from .commands import Command


def _id_argument(parser: Parser) -> None:
    parser.add("id", "option_id", metavar="ID")


def _add_arguments(parser: Parser) -> None:
    _id_argument(parser)
    parser.add("photo", "option_photo_files", metavar="F", nargs="+", type=Path)
    parser.add("--of", "option_photo_of", choices=photos.SUBJECTS)


def add(call: Call) -> int:
    result = photos.add(call, call.args.id, call.args.photo, call.args.of)
    say_outcome(call, result)
    call.console.result(result)
    return BadInput.exit_status if result["photos_refused"] else 0


def say_outcome(call: Call, result: Json) -> None:
    console = call.console
    if result["photos_saved"]:
        console.say("photos_saved", count=len(result["photos_saved"]))
    for refusal in result["photos_refused"]:
        name = call.args.photo[refusal["number"] - 1].name
        console.tell("photo_refused", name=name, cause=refusal["message"])
    if result["photos_refused"]:
        command = call.command("photo", "add", result["event_id"], "FILE", role=call.args.actor)
        if subject := getattr(call.args, "of", None):
            command += f" --of {subject}"
        console.tell("photo_add_later", command=command)


def list_photos(call: Call) -> int:
    listed = photos.of_event(call, call.args.id)
    call.console.lines(map(call.word, photo_notes(call, listed) if listed else [Note("no_photos")]))
    for photo in listed:
        path = None if photo["deleted_at"] else str(photos.file_of(call, photo))
        call.console.result(photo | {"path": path})
    return 0


def photo_notes(call: Call, listed: list[Json]) -> Iterator[Note]:
    for photo in listed:
        where: Note | Path = photos.file_of(call, photo)
        if photo["deleted_at"]:
            where = Note("photo_deleted_at", at=local_time(photo["deleted_at"]))
        yield Note(
            "line_photo",
            subject=Note(f"photo_of_{photo['of']}"),
            name=photo["sha256"][: photos.SHORT_HASH],
            who=photo["user"] or photo["actor"],
            at=local_time(photo["at"]),
            where=where,
        )


def _delete_arguments(parser: Parser) -> None:
    _id_argument(parser)
    parser.add("photo", "option_photo_name", metavar="PHOTO")
    parser.add("--reason", "option_photo_reason", metavar="R")


def delete(call: Call) -> int:
    args = call.args
    result = photos.delete(call, args.id, args.photo, args.reason, call.owner_token)
    call.console.say("photo_deleted", events=result["deleted_from"] or result["event_id"])
    call.console.result(result)
    return 0


COMMANDS = {
    "photo add": Command(add, _add_arguments),
    "photo list": Command(list_photos, _id_argument),
    "photo delete": Command(delete, _delete_arguments),
}
