"""The routes of the library screen."""

from fastapi import APIRouter

router = APIRouter()
