"""Stands in for Docker Desktop: a named pipe under Wine that leads to this machine's engine.

Wine has no Unix sockets, so the way leads through a loopback port, which asks for a token.
Under Wine this file serves the pipe: pipe_relay.py NAME PORT TOKEN. On Linux, `engine_port`
serves the port.
"""

import asyncio
import os
import sys
import threading
from contextlib import contextmanager, suppress


async def join(one, other):
    async def copy(reader, writer):
        with suppress(OSError):
            while data := await reader.read(1 << 18):
                writer.write(data)
                await writer.drain()
        writer.close()

    await asyncio.gather(copy(one[0], other[1]), copy(other[0], one[1]))


async def serve_pipe(name, port, token):
    async def accept(*client):
        engine = await asyncio.open_connection("127.0.0.1", int(port))
        engine[1].write(token.encode())
        await join(client, engine)

    def protocol():
        return asyncio.StreamReaderProtocol(asyncio.StreamReader(), accept)

    await asyncio.get_running_loop().start_serving_pipe(protocol, rf"\\.\pipe\{name}")
    await asyncio.sleep(0.1)
    print("ready", flush=True)
    await asyncio.to_thread(sys.stdin.read)


@contextmanager
def engine_port(socket_path):
    token = os.urandom(16).hex()

    async def accept(reader, writer):
        if await reader.readexactly(len(token)) == token.encode():
            await join((reader, writer), await asyncio.open_unix_connection(socket_path))
        writer.close()

    loop = asyncio.new_event_loop()
    server = loop.run_until_complete(asyncio.start_server(accept, "127.0.0.1", 0))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    yield server.sockets[0].getsockname()[1], token
    loop.call_soon_threadsafe(server.close)


if __name__ == "__main__":
    asyncio.run(serve_pipe(*sys.argv[1:]))
