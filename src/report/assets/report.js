// Sorting, choosing and copying. Without this script the page shows every group and point.
"use strict";

const all = (selector, root = document) => Array.from(root.querySelectorAll(selector));

function compareCells(first, second) {
    if ("value" in first.dataset && "value" in second.dataset) {
        return first.dataset.value - second.dataset.value;
    }
    return first.textContent.localeCompare(second.textContent, "en", { numeric: true });
}

function sortBy(heading) {
    const table = heading.closest("table");
    const ascending = heading.getAttribute("aria-sort") !== "ascending";
    all("th[aria-sort]", table).forEach((other) => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
    const cellOf = (row) => row.cells[heading.cellIndex];
    const isEmpty = (row) => Number(cellOf(row).textContent === "");
    const rows = Array.from(table.tBodies[0].rows).sort(
        (a, b) =>
            isEmpty(a) - isEmpty(b) || (ascending ? 1 : -1) * compareCells(cellOf(a), cellOf(b)),
    );
    table.tBodies[0].append(...rows);
}

// The command stays selected, so Ctrl-C works where the browser refuses its clipboard.
async function copyCommand(button) {
    const command = button.previousElementSibling;
    getSelection().selectAllChildren(command);
    try {
        await navigator.clipboard.writeText(command.textContent);
        button.textContent = "Copied";
    } catch {
        button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 2000);
}

function filterRows() {
    const frontOnly = document.getElementById("front-only").checked;
    const groupOnly = document.getElementById("group-only")?.checked;
    const group = document.querySelector(".group:not([hidden])").dataset.group;
    for (const row of all("#points tbody tr")) {
        row.hidden =
            (frontOnly && row.matches(".beaten")) || (groupOnly && row.dataset.group !== group);
    }
}

function showGroup(group) {
    const family = document.querySelector(`.group[data-group="${group}"]`).dataset.family;
    all(".group").forEach((part) => (part.hidden = part.dataset.group !== group));
    all(".family").forEach((part) => (part.hidden = part.dataset.family !== family));
    all("#group-choice").forEach((choice) => (choice.value = group));
    filterRows();
}

function showPoint(point) {
    const number = point.id.replace("point-", "");
    showGroup(point.dataset.group);
    all(".point").forEach((other) => (other.hidden = other !== point));
    all("[data-point]").forEach((part) =>
        part.classList.toggle("chosen", part.dataset.point === number),
    );
    document.getElementById("point-choice").value = number;
}

function followLink(hash) {
    const point = all(".point").find((candidate) => `#${candidate.id}` === hash);
    if (point) {
        showPoint(point);
        document.getElementById("chosen").scrollIntoView();
    }
}

// A group opens on its smallest point.
function openGroup(group) {
    const link = document.querySelector(`.group[data-group="${group}"] .pick`);
    showPoint(document.querySelector(link.getAttribute("href")));
}

function onClick(event) {
    const sorter = event.target.closest(".sortable thead button");
    const copier = event.target.closest("button.copy");
    const link = event.target.closest("a[href^='#point-']");
    if (sorter) {
        sortBy(sorter.parentElement);
    } else if (copier) {
        copyCommand(copier);
    } else if (link && link.getAttribute("href") === location.hash) {
        followLink(location.hash);
    }
}

function onChange({ target }) {
    if (target.id === "group-choice") {
        openGroup(target.value);
    } else if (target.id === "point-choice") {
        showPoint(document.getElementById(`point-${target.value}`));
    } else {
        filterRows();
    }
}

document.documentElement.classList.add("scripted");
document.addEventListener("click", onClick);
document.addEventListener("change", onChange);
addEventListener("hashchange", () => followLink(location.hash));
if (document.querySelector(".point")) {
    openGroup("0");
    followLink(location.hash);
}
