"""The tutorial: a scripted deal on the real table, kept nowhere but in the page's decision."""
