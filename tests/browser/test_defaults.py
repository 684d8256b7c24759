"""The paper's switch, the method for a visitor's file, and remedies, as a visitor meets them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_history import is_at
from tests.browser.test_own_data import upload
from tests.tables import csv, marked_table


def findings_of(player, path):
    findings = player.open(path).page.locator(".st-key-findings")
    player.wait_until_at_rest()
    findings.locator("summary").click()
    return findings


def test_the_papers_switch_is_in_the_link(player):
    page = player.open("partial_labels?pl_data=ecoli").page
    released = page.get_by_text("Quotas released", exact=True)
    expect(released).to_be_visible()
    page.get_by_text("As in the paper", exact=True).click()
    is_at(player, "/partial_labels", pl_data="ecoli", pl_published="1")
    player.open(page.url)
    expect(page.get_by_label("As in the paper", exact=True)).to_be_checked()
    expect(released).to_have_count(0)
    page.get_by_text("As in the paper", exact=True).click()
    is_at(player, "/partial_labels", pl_data="ecoli")
    expect(released).to_be_visible()


@pytest.mark.parametrize("first_page", ["positive_unlabelled", "partial_labels"])
def test_a_file_gets_the_resolver_whatever_the_order_of_clicks(player, first_page):
    def choose_upload():
        page.locator("[class*=st-key-pu_data] input").fill("upload")
        page.get_by_role("option", name="upload").click()

    page = player.open(first_page).page
    if first_page == "positive_unlabelled":
        choose_upload()
        expect(page.get_by_text("A link cannot carry one")).to_be_visible()
    upload(page, "Or your own file", csv(marked_table()))
    expect(page.get_by_text("How table.csv was read")).to_be_visible()
    if first_page == "partial_labels":
        page.get_by_role("link", name="Positive and unlabelled").first.click()
        expect(page.get_by_text("100 labelled positives").first).to_be_visible()
        choose_upload()
    expect(page.locator("[class*=st-key-pu_method] input")).to_have_value("Resolver")
    is_at(player, "/positive_unlabelled", pu_data="upload")


def test_a_narrow_kernel_is_cured_by_one_click(player):
    findings = findings_of(player, "positive_unlabelled?pu_kernel_width=0.001")
    findings.get_by_role("button", name=re.compile("^Reset the kernel")).click()
    is_at(player, "/positive_unlabelled")
    expect(findings).to_contain_text("No findings")
