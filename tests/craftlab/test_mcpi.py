"""Programs written for Minecraft, run through the unmodified mcpi library."""

import asyncio

import pytest
from mcpi import block, entity
from mcpi.minecraft import Minecraft

from tests.craftlab.client import until


@pytest.fixture
def run(port):
    async def run(program):
        mc = Minecraft.create("127.0.0.1", port)
        with mc.conn.socket:
            return await asyncio.to_thread(program, mc)

    return run


async def test_a_hollow_house_reads_back(run):
    def house(mc):
        mc.setBlocks(0, 0, 0, 4, 3, 4, block.BRICK_BLOCK.id)
        mc.setBlocks(1, 0, 1, 3, 2, 3, block.AIR.id)
        mc.setBlock(2, 4, 2, block.WOOL.id, 14)
        flag = mc.getBlockWithData(2, 4, 2)
        return list(mc.getBlocks(0, 1, 2, 4, 1, 2)), tuple(flag), mc.getHeight(2, 2)

    assert await run(house) == ([45, 0, 0, 0, 45], (35, 14), 5)


async def test_a_program_moves_and_turns_the_player(run, lab):
    alex = lab.join("Alex")

    def travel(mc):
        mc.player.setPos(3.5, 7, -2.5)
        mc.player.setRotation(90)
        return tuple(mc.player.getTilePos()), mc.getPlayerEntityIds(), mc.entity.getName(alex.id)

    assert await run(travel) == ((3, 7, -3), [alex.id], "Alex")
    assert (alex.pos, alex.yaw) == ((3.5, 7, -2.5), 90)


async def test_a_program_hears_hits_and_chat_once(run, lab):
    alex = lab.join("Alex")

    def listen(mc):
        mc.getBlock(0, 0, 0)
        lab.use(alex, (1, -1, 2), face=1, sword=True)
        lab.say(alex, "hello")
        hits = [(*hit.pos, hit.face) for hit in mc.events.pollBlockHits()]
        return hits, [post.message for post in mc.events.pollChatPosts()], mc.events.pollBlockHits()

    assert await run(listen) == ([(1, -1, 2, 1)], ["hello"], [])


async def test_a_spawned_mob_can_be_found_and_removed(run):
    def keep_a_pig(mc):
        pig = mc.spawnEntity(1, 0, 2, entity.PIG.id)
        return tuple(mc.entity.getTilePos(pig)), mc.removeEntity(pig), mc.getEntities()

    assert await run(keep_a_pig) == ((1, 0, 2), 1, [])


async def test_ten_thousand_blocks_arrive_from_a_program_that_exits_at_once(run, lab):
    await run(lambda mc: [mc.setBlock(i % 100, 0, i // 100, 41) for i in range(10_000)])
    await until(lambda: lab.world.get((99, 0, 99)) == (41, 0))
    assert lab.world.chunks.ids((0, 0, 0), (99, 0, 99)) == bytes([41]) * 10_000
