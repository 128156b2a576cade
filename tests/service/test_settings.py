import os

import pytest

from doudizhu_service import compat
from doudizhu_service.app import create_app
from doudizhu_service.serving.cpus import usable_cpus
from doudizhu_service.settings import Settings, SettingsError, load_settings, misspelt


def test_the_command_line_wins_over_the_environment():
    environ = {"DOUDIZHU_PORT": "9000", "DOUDIZHU_WORKERS": " 3", "DOUDIZHU_ACCESS_LOG": "Off"}
    settings = load_settings(environ, port=0, host=None)
    assert (settings.host, settings.port, settings.workers) == ("127.0.0.1", 0, 3)
    assert not settings.access_log


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DOUDIZHU_PORT", "tcp://10.0.0.1:80"),
        ("DOUDIZHU_WORKERS", "0"),
        ("DOUDIZHU_SEARCH_QUEUE", "-1"),
        ("DOUDIZHU_ACCESS_LOG", "maybe"),
        ("DOUDIZHU_CORS_ORIGINS", "example.com"),
        ("DOUDIZHU_API_KEYS", ""),
        ("DOUDIZHU_API_KEYS", "top secret"),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(SettingsError, match=name) as refusal:
        load_settings({name: value})
    assert "secret" not in str(refusal.value)


def test_a_misspelt_setting_is_noticed():
    [warning] = misspelt({"DOUDIZHU_API_KEY": "secret", "DOUDIZHU_PORT": "1", "PATH": ""})
    assert "DOUDIZHU_API_KEYS?" in warning


@pytest.mark.parametrize(
    ("files", "cpus"),
    [
        ({}, 8),
        ({"sys/fs/cgroup/cpu.max": "max 100000"}, 8),
        ({"sys/fs/cgroup/cpu.max": "250000 100000"}, 2),
        ({"sys/fs/cgroup/cpu.max": "50000 100000"}, 1),
        ({"proc/self/cgroup": "0::/pod/app", "sys/fs/cgroup/pod/cpu.max": "300000 100000"}, 3),
        (
            {
                f"sys/fs/cgroup/cpu/cpu.cfs_{n}_us": v
                for n, v in (("quota", "400"), ("period", "100"))
            },
            4,
        ),
        (
            {
                f"sys/fs/cgroup/cpu/cpu.cfs_{n}_us": v
                for n, v in (("quota", "-1"), ("period", "100"))
            },
            8,
        ),
    ],
)
def test_container_quotas(tmp_path, monkeypatch, files, cpus):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert usable_cpus(tmp_path) == cpus


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 401),
        ({"X-API-Key": "on"}, 401),
        ({"X-API-Key": "é"}, 401),
        ({"Authorization": "Basic one"}, 401),
        ({"X-API-Key": "one"}, 200),
        ({"Authorization": "bearer two"}, 200),
    ],
)
def test_api_keys_guard_the_routes_but_not_the_probes(headers, status, capfd):
    client = create_app(Settings(api_keys=("one", "two"))).test_client()
    assert client.get("/v1/rules?key=two", headers=headers).status_code == status
    assert client.post("/compat/douzero/legal", headers=headers).status_code == status
    assert client.get("/readyz").status_code == 200
    assert "two" not in capfd.readouterr().out


@pytest.mark.parametrize(
    ("setting", "origin", "allowed"),
    [
        ("", "https://game.example", False),
        ("https://Game.example/", "https://game.example", True),
        ("https://game.example", "https://game.example.evil.test", False),
        ("https://game.example", "https://gamexexample", False),
        ("*", "http://localhost:3000", True),
    ],
)
def test_cors(setting, origin, allowed):
    settings = load_settings({"DOUDIZHU_CORS_ORIGINS": setting, "DOUDIZHU_API_KEYS": "one"})
    client = create_app(settings).test_client()
    asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "x-api-key"}
    preflight = client.options("/v1/hints", headers={"Origin": origin, **asked})
    refusal = client.post("/v1/hints", headers={"Origin": origin})
    assert (preflight.status_code, refusal.status_code) == (200, 401)
    assert ("x-api-key" in preflight.headers.get("Access-Control-Allow-Headers", "")) is allowed
    assert (refusal.headers.get("Access-Control-Allow-Origin") in (origin, "*")) is allowed


@pytest.mark.parametrize("path", [route.path for route in compat.ROUTES])
@pytest.mark.parametrize(("setting", "allowed"), [("", "*"), ("https://other.example", None)])
def test_compat_routes_allow_any_origin_unless_some_are_listed(path, setting, allowed):
    settings = load_settings({"DOUDIZHU_CORS_ORIGINS": setting, "DOUDIZHU_API_KEYS": "one"})
    client, origin = create_app(settings).test_client(), {"Origin": "https://game.example"}
    asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "x-api-key"}
    replies = [
        client.options(path, headers=origin | asked),
        client.post(path, headers=origin),
        client.post(path, headers=origin | {"X-API-Key": "one"}),
    ]
    assert [reply.status_code for reply in replies] == [200, 401, 200]
    assert {reply.headers.get("Access-Control-Allow-Origin") for reply in replies} == {allowed}
    assert replies[0].headers.get("Access-Control-Allow-Headers") == (allowed and "x-api-key")
