"""Every route. A module adds its `ROUTES` here, and a row for each to tests/web/test_matrix.py."""

from . import failures, json_routes, pages, photo_routes, question_routes, sign_in
from .route import Route

ROUTES: list[Route] = [
    *json_routes.ROUTES,
    *question_routes.ROUTES,
    *sign_in.ROUTES,
    *photo_routes.ROUTES,
    *pages.ROUTES,
]

# Shows a failure anywhere but under /api.
ERROR_PAGE: failures.ErrorPage = pages.error_page
