"""The routes of the playtest screen."""

from fastapi import APIRouter

router = APIRouter()
