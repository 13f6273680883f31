"""The routes of the lab screen."""

from fastapi import APIRouter

router = APIRouter()
