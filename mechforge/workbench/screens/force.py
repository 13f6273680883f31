"""The routes of the force screen."""

from fastapi import APIRouter

router = APIRouter()
