import json
import socket
import time
import urllib.request
from contextlib import suppress


def free_ports():
    """A free port whose successor is free too."""
    while True:
        with socket.socket() as first, socket.socket() as second, suppress(OSError, OverflowError):
            first.bind(("127.0.0.1", 0))
            second.bind(("127.0.0.1", first.getsockname()[1] + 1))
            return first.getsockname()[1]


def wait_for(condition, seconds=240):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.5)
    return result


def fetch(address):
    with urllib.request.urlopen(address, timeout=30) as response:
        return response.read().decode()


def answers(address):
    try:
        return bool(fetch(address))
    except OSError:
        return False


def graphql(address, query):
    body = json.dumps({"query": query}).encode()
    request = urllib.request.Request(f"{address}/graphql", body, {"Content-Type": "application/json"})
    return json.loads(fetch(request))["data"]


def runs(address):
    """Oldest first, each with its status and tags."""
    found = graphql(address, "{runsOrError {... on Runs {results {runId status tags {key value}}}}}")
    return [
        run | {tag["key"]: tag["value"] for tag in run["tags"]}
        for run in reversed(found["runsOrError"]["results"])
    ]


def latest_metadata(address, asset):
    """The JSON, number and URL entries of an asset's last materialisation."""
    query = """{assetNodeOrError(assetKey: {path: ["ASSET"]}) {... on AssetNode {assetMaterializations(limit: 1) {
        metadataEntries {label ... on JsonMetadataEntry {jsonString} ... on IntMetadataEntry {intValue}
        ... on UrlMetadataEntry {url}}}}}}"""
    [event] = graphql(address, query.replace("ASSET", asset))["assetNodeOrError"]["assetMaterializations"]
    return {entry.pop("label"): next(iter(entry.values()), None) for entry in event["metadataEntries"]}
