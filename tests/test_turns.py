import asyncio

from golem_mod import turns


async def test_work_past_its_share_waits_for_later_turns_in_the_order_that_it_came(monkeypatch):
    clock, done, share = [0.0], [], turns.Share()
    monkeypatch.setattr(turns, "perf_counter", lambda: clock[0])

    async def work(number):
        await share.wait()
        clock[0] += 0.6 * turns.SECONDS_A_TURN
        done.append(number)

    async def levers():
        for _ in range(3):
            done.append("levers")
            await asyncio.sleep(0)

    await asyncio.gather(levers(), *map(work, range(6)))
    assert done == ["levers", 0, 1, "levers", 2, 3, "levers", 4, 5]


async def test_a_gate_holds_tasks_until_it_is_opened_and_is_then_shut_again():
    gate, done = turns.Gate(longest_wait=600), []

    async def work(number):
        await gate.wait()
        done.append(number)

    for numbers in ([0, 1], [2]):
        tasks = asyncio.gather(*map(work, numbers))
        await asyncio.sleep(0.01)
        assert not set(numbers) & set(done)
        await gate.open()
        assert done[-len(numbers) :] == numbers
        await tasks
