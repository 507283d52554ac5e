site_name: Replication notes
# Instant navigation follows only links that are in the sitemap, which needs the site's address.
site_url: !ENV [SITE_URL, "http://127.0.0.1:8000/"]

nav:
  - index.md
  - more.md
  - lesson.md

# Loaded once for the whole site. The elements of each page that instant navigation brings in start by themselves.
extra_javascript:
  - path: faultscope/faultscope.js
    type: module

theme:
  name: material
  font: false
  features:
    - navigation.instant
  palette:
    - scheme: default
      toggle:
        icon: material/weather-night
        name: Switch to dark mode
    - scheme: slate
      toggle:
        icon: material/weather-sunny
        name: Switch to light mode
