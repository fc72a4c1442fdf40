"""Driving a seat."""

import asyncio

from holotable_play.seat.actions import Pick


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0)


async def act(seat, action):
    """The scene that replies."""
    seat.send(action)
    return await asyncio.wait_for(seat.next_scene(), 30)


async def next_prompt(seat):
    async with asyncio.timeout(30):
        while not (scene := await seat.next_scene()).prompt:
            pass
    return scene.prompt


async def take_defaults(seat):
    """To the end of the game. Returns every scene."""
    scenes = []
    while not scenes or scenes[-1].phase != "over":
        scenes.append(scene := await asyncio.wait_for(seat.next_scene(), 30))
        if scene.prompt:
            seat.send(Pick(scene.prompt.id))
    return scenes
