PAGES = ("served", "file", "hosted")


def pytest_generate_tests(metafunc):
    """Run a test on the pages that its mark names; else on the served one, or on `--all-pages`."""
    if "page_kind" in metafunc.fixturenames:
        marked = metafunc.definition.get_closest_marker("pages")
        usual = PAGES if metafunc.config.getoption("all_pages") else PAGES[:1]
        metafunc.parametrize("page_kind", marked.args if marked else usual)
