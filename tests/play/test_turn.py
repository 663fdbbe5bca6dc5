from gm_assistant.play.turn import Phase, TurnOrder


def phases(*names):
    return tuple(Phase(name, "", "") for name in names)


def walk(order, steps):
    moments = order.moments(1, "AB")[:1]
    for _ in range(steps):
        moments.append(order.after(moments[-1], "AB"))
    return [f"{moment.turn}{moment.side} {moment.phase}" for moment in moments]


def test_sides_alternate_whole_turns_of_six_phases(game):
    names = ["Movement", "Shooting", "Hand-to-hand", "Reserves", "Psionics", "Rallying"]

    assert walk(game.turn, 12) == [*(f"1{side} {name}" for side in "AB" for name in names), "2A Movement"]


def test_a_turn_can_close_with_a_phase_for_everyone():
    order = TurnOrder(each_side=phases("Move", "Fire"), closing=phases("End"))

    assert walk(order, 5) == ["1A Move", "1A Fire", "1B Move", "1B Fire", "1 End", "2A Move"]


def test_a_round_can_belong_to_no_side():
    assert walk(TurnOrder(opening=phases("Initiative", "Move")), 2) == ["1 Initiative", "1 Move", "2 Initiative"]
