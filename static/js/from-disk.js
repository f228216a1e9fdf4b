// Not a module, since a browser runs none in a page that it opens straight from the disk.
if (location.protocol === "file:") {
  const notice = document.createElement("p");
  notice.className = "notice";
  notice.setAttribute("role", "alert");
  notice.textContent = _(
    "This page was opened as a file, so its links and search do not work. To view the site, run “papershelf serve” in the catalog’s folder, or “python -m http.server” in the site’s.",
  );
  document.body.append(notice);
}
