import json
import random
from base64 import b64encode
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image

from gm_assistant.app.exporting import contents_of
from gm_assistant.app.importing import read_contents, take_in
from gm_assistant.battle.audience import EVERYONE, GM
from gm_assistant.battle.battlefield import photo_id
from gm_assistant.errors import UserError
from gm_assistant.exchange.share import share_file
from gm_assistant.pictures import photo_to_mark, straightened
from gm_assistant.scenarios.scenario import Scenario
from tests.photos import CORNERS, QUARTERS, nearest, snapshot, stored_photo
from tests.store.files import run_sql
from tests.support import FARM, view_of

WHOLE = (0, 0), (1, 0), (1, 1), (0, 1)


def lay(app, photo):
    app.scenarios.edit(FARM, "photo", lambda was: replace(was, battlefield=replace(was.battlefield, photo=photo)))


@pytest.mark.parametrize("ending", ["jpg", "png", "webp"])
def test_a_slanted_snapshot_is_turned_upright_straightened_and_stripped(tmp_path, ending):
    jpeg = straightened(photo_to_mark(snapshot(tmp_path / f"table.{ending}")), CORNERS)

    flat = Image.open(BytesIO(jpeg))
    for near, far in ((0.04, 0.96), (0.46, 0.54)):
        shares = (near, near), (far, near), (far, far), (near, far)
        assert tuple(nearest(flat.getpixel((x * flat.width, y * flat.height))) for x, y in shares) == QUARTERS
    assert not flat.getexif()
    assert b"house" not in jpeg


def test_a_large_one_is_brought_within_the_limits_and_a_bad_one_is_refused(tmp_path):
    Image.frombytes("RGB", (2100, 1100), random.Random(1).randbytes(3 * 2100 * 1100)).save(path := tmp_path / "a.bmp")
    jpeg = straightened(photo_to_mark(path), WHOLE)
    assert len(jpeg) <= 2**20
    assert 1000 < Image.open(BytesIO(jpeg)).width <= 2000

    for crossed in (WHOLE[::-1], [(0, 0), (1, 1), (1, 0), (0, 1)], [(0, 0)] * 4):
        with pytest.raises(UserError, match="without crossing"):
            straightened(jpeg, crossed)
    Image.new("1", (9000, 9000)).save(path := tmp_path / "vast.png")
    with pytest.raises(UserError, match="80 megapixels"):
        photo_to_mark(path)
    path.write_text("no picture")
    with pytest.raises(UserError, match=r"Cannot use vast\.png"):
        photo_to_mark(path)


def test_it_is_stored_once_and_only_those_who_are_told_get_it(app, tmp_path):
    lay(app, photo := stored_photo(app, tmp_path, audience=("orks",)))
    jpeg, copy = app.library.photo(photo.id), app.scenarios.copy(FARM)
    session = app.battles.get(app.battles.start(copy))

    assert [session.map_for(each).picture for each in (GM, "orks", "marines", EVERYONE)] == [jpeg, jpeg, b"", b""]
    assert [view_of(app, copy, each).brief.map.picture for each in (GM, "orks", "marines")] == [jpeg, jpeg, b""]
    assert run_sql(app.home, "select count(*) from photos") == [(1,)]
    assert run_sql(app.home, "select length(patch) < 400 from history where label = 'photo'") == [(1,)]


def test_one_is_kept_while_undo_can_bring_it_back_and_no_longer(app, tmp_path):
    lay(app, photo := stored_photo(app, tmp_path))
    lay(app, None)
    app.library.keep_photos({"1" * 32: b"never used"})
    app.library.keep_photos({"2" * 32: b"the next"})

    assert {key for (key,) in run_sql(app.home, "select id from photos")} == {photo.id, "2" * 32}


def test_a_share_file_brings_it_and_one_that_has_been_tampered_with_is_refused(app, tmp_path):
    lay(app, photo := stored_photo(app, tmp_path, turns=2))
    jpeg, path = app.library.photo(photo.id), tmp_path / "farm.json"
    path.write_bytes(share_file(contents_of(app.transactions.need(Scenario, FARM), app.transactions, app.registry)))
    run_sql(app.home, "delete from photos")

    arrival = take_in(read_contents(path, app.registry, None), app.transactions, app.registry)[0]

    assert app.transactions.need(Scenario, arrival.id).battlefield.photo == photo
    assert run_sql(app.home, "select jpeg from photos") == [(jpeg,)]
    text, wide = path.read_text(encoding="utf-8"), BytesIO()
    Image.new("RGB", (2001, 8)).save(wide, "JPEG")
    faults = {
        jpeg[:900]: "is damaged",
        wide.getvalue(): "2,000 pixels",
        jpeg + bytes(2**20): "over 1 MB",
        (tmp_path / "table.jpg").read_bytes(): "not stored by GM Assistant",
    }
    for bad, fault in faults.items():
        content = json.loads(text.replace(photo.id, photo_id(bad)))
        path.write_text(json.dumps(content | {"photos": {photo_id(bad): b64encode(bad).decode()}}))
        with pytest.raises(UserError, match=fault):
            read_contents(path, app.registry, None)
