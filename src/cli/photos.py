"""The commands photo add, photo list and photo delete, and how other commands show photos."""

from pathlib import Path

from ..api import photos
from ..api.presenter import Presenter
from ..errors import BadInput, Note
from ..results import PhotosAdded
from .arguments import Parser
from .call import Call
from .commands import Command


def _id_argument(parser: Parser) -> None:
    parser.add("id", "option_id", metavar="ID")


def _add_arguments(parser: Parser) -> None:
    parser.add_event()
    parser.add("photo", "option_photo_files", metavar="F", nargs="+", type=Path)
    parser.add("--of", "option_photo_of", choices=photos.SUBJECTS)


def add(call: Call) -> int:
    result = photos.add(call, call.args.id, call.args.photo, call.args.of, call.args.version)
    say_outcome(call, result["event_id"], result)
    call.console.result(result)
    return BadInput.exit_status if result["photos_refused"] else 0


def say_outcome(call: Call, event_id: str, result: PhotosAdded) -> None:
    console = call.console
    if result["photos_saved"]:
        console.say("photos_saved", count=len(result["photos_saved"]))
    for refusal in result["photos_refused"]:
        name = call.args.photo[refusal["number"] - 1].name
        console.tell("photo_refused", name=name, cause=refusal["message"])
    if result["photos_refused"]:
        command = call.command("photo", "add", event_id, "FILE", role=call.args.actor)
        if subject := getattr(call.args, "of", None):
            command += f" --of {subject}"
        console.tell("photo_add_later", command=command)


def list_photos(call: Call) -> int:
    listed = photos.of_event(call, call.args.id)
    notes = [line.note for line in Presenter(call).photos(listed)] or [Note("no_photos")]
    call.console.lines(map(call.word, notes))
    for photo in listed:
        path = None if photo["deleted_at"] else str(photos.file_of(call, photo))
        call.console.result(photo | {"path": path})
    return 0


def _delete_arguments(parser: Parser) -> None:
    parser.add_event()
    parser.add("photo", "option_photo_name", metavar="PHOTO")
    parser.add("--reason", "option_photo_reason", metavar="R")


def delete(call: Call) -> int:
    args = call.args
    result = photos.delete(call, args.id, args.photo, args.reason, call.owner_token, args.version)
    call.console.say("photo_deleted", events=result["deleted_from"] or result["event_id"])
    call.console.result(result)
    return 0


COMMANDS = {
    "photo add": Command(add, _add_arguments),
    "photo list": Command(list_photos, _id_argument),
    "photo delete": Command(delete, _delete_arguments),
}
