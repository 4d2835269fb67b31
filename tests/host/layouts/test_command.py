from pathlib import Path


def test_listing_printing_editing_and_checking(transcript, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    transcript.run("layout")
    printed = transcript.run("layout", "two-pods")
    Path("mine.toml").write_text(printed.replace("stb = 6", "stb = 9"))
    transcript.run("layout", "mine.toml")
    Path("mine.toml").write_text(printed.replace("stb = 6", "stb = 22"))
    transcript.run("layout", "mine.toml")
    transcript.run("layout", "three-pods")
    transcript.check()
