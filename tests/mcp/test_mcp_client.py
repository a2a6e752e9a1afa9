"""The server against the official `mcp` client, which is installed for this test alone."""

import asyncio
import os
import unittest
from importlib.util import find_spec

from tests.answers.test_answers import QUESTIONS, LodgingSiteTest
from tests.support import PROGRAM, ROUTED, environment


@unittest.skipUnless(
    find_spec("mcp") or os.environ.get("XUNJIAN_REQUIRE_MCP") == "1",
    "the mcp package is not installed (XUNJIAN_REQUIRE_MCP=1 makes that a failure)",
)
class OfficialClientTest(LodgingSiteTest):
    async def converse(self, mode, version):
        from mcp import Client, MCPError, StdioServerParameters

        variables = environment(XUNJIAN_SITE=str(self.site.folder))
        server = StdioServerParameters(
            command=PROGRAM[0], args=[*PROGRAM[1:], "mcp"], env=variables
        )
        async with Client(server, mode=mode, read_timeout_seconds=60) as client:
            self.assertEqual(client.protocol_version, version)
            listed = await client.list_tools()
            self.assertEqual([tool.name for tool in listed.tools], ["ask", "classify", "status"])

            answer = await client.call_tool("ask", {"question": QUESTIONS[1], "date": "2025-12-31"})
            self.assertIn("600", answer.structured_content["answer"])
            verdict = await client.call_tool("classify", {"text": ROUTED})
            self.assertEqual(verdict.structured_content["label"], "业务设备")
            status = await client.call_tool("status", {"event_id": "E1"})
            self.assertEqual(status.structured_content["state"], "MANUAL_REVIEW")

            extra = await client.call_tool("status", {"event_id": "E1", "user": "admin"})
            self.assertTrue(extra.is_error)
            with self.assertRaisesRegex(MCPError, "Unknown tool"):
                await client.call_tool("submit", {"text": ROUTED})

    def test_both_eras_of_the_protocol(self):
        self.command("submit", ROUTED, "--location", "A", "--id", "E1")
        log = self.site.log_path.read_bytes()
        for mode, version in (("auto", "2026-07-28"), ("legacy", "2025-11-25")):
            with self.subTest(mode):
                asyncio.run(self.converse(mode, version))
        self.assertEqual(self.site.log_path.read_bytes(), log)
