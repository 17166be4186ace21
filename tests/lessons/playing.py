from golem_mod import lessons


def played(name, actions, state=None):
    """The lesson, and its state after these levers. Each run goes on to its end."""
    lesson = lessons.load(name)
    state = state or lesson.start()
    for action in actions.split() if isinstance(actions, str) else actions:
        state = lesson.act(state, action)
        while state.running:
            state = lesson.beat(state)
    return lesson, state
